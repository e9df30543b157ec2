"""The results of the two kinds of question about price. Each gives its people's own values."""

from collections import defaultdict

import numpy as np

from intake.typed.prices import read_price
from interviews.questionnaire import ClosedSpec
from surveys import pricing
from surveys.ratings import favoured, mean_of
from surveys.records import Record
from surveys.replies import PRICE_POINTS, Given
from surveys.results import FEWEST_FOR_A_VERDICT, Figure, Result
from surveys.statistics import Vector, resampled, winner

CURVE_POINTS = 60


def price_range(
    result: Result, question: ClosedSpec, clear: list[tuple[Record, Given]]
) -> dict[int, Vector]:
    sound = {
        r.person: np.array(given.numbers) for r, given in clear if pricing.in_order(given.numbers)
    }
    result.unit, result.inconsistent = question.van_westendorp, len(clear) - len(sound)
    if sound:
        answers = np.array(list(sound.values()))
        ends: list[tuple[float, float] | None] = [None] * len(pricing.CROSSINGS)
        if len(answers) >= FEWEST_FOR_A_VERDICT:
            rows = np.arange(len(answers))
            ends = resampled(
                lambda n: pricing.crossings(answers[n]), rows, vectorized=False
            ).T.tolist()
        for label, price, interval in zip(
            pricing.CROSSINGS, pricing.crossings(answers), ends, strict=True
        ):
            result.figures.append(Figure(label=label, value=price, interval=interval))
        at = np.unique(
            np.quantile(np.unique(answers), np.linspace(0, 1, CURVE_POINTS), method="nearest")
        )
        for name, shares in zip(PRICE_POINTS, pricing.sensitivity(answers, at), strict=True):
            result.curves[name] = list(
                zip(at.tolist(), (shares * len(answers)).tolist(), strict=True)
            )
    return sound


def demand(
    result: Result, question: ClosedSpec, clear: list[tuple[Record, Given]]
) -> dict[int, Vector]:
    ladder, ladders = question.gabor_granger, defaultdict[int, dict[str, Given]](dict)
    for record, given in clear:
        ladders[record.person][record.price] = given
    buys = {
        pk: [by[price].picks == [0] for price in ladder if price in by]
        for pk, by in ladders.items()
    }
    result.inconsistent = sum(map(pricing.buys_dear_but_not_cheap, buys.values()))
    result.curves["buy"] = []
    for price in ladder:
        if answers := [by[price] for by in ladders.values() if price in by]:
            figure = mean_of(price, [len(answers) * given.chances[0] for given in answers])
            figure.count, figure.of = sum(given.picks == [0] for given in answers), len(answers)
            result.figures.append(figure)
            result.curves["buy"].append((float(read_price(price).amount), figure.value))
    whole = {pk: by for pk, by in ladders.items() if len(by) == len(ladder)}
    amounts = np.array([float(read_price(price).amount) for price in ladder])[:, None]
    expected = amounts * [[by[price].chances[0] for by in whole.values()] for price in ladder]
    taken = amounts * [[by[price].picks == [0] for by in whole.values()] for price in ladder]
    best = winner(list(expected), paired=True)
    if best is not None and best == winner(list(taken), paired=True):
        result.winner = ladder[best]
    result.favoured_position = favoured(question, clear)
    return {pk: np.array(buys[pk], float) for pk in whole}
