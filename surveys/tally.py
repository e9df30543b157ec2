"""From responses to results: counts, means, prices and comparisons, with their intervals."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from intake.prices import read_price
from interviews.models import Interview, Study
from interviews.questionnaire import ClosedSpec
from surveys import pricing
from surveys.items import stays_last
from surveys.models import Response
from surveys.records import Record, records
from surveys.replies import PRICE_POINTS, Given
from surveys.results import Figure, Result, Segment
from surveys.statistics import Vector, favoured_position, interval_of_mean, resampled, winner

Groups = dict[tuple[str, str], set[int]]

REASONS, CURVE_POINTS = 3, 60


def tally(study: Study) -> tuple[list[Result], list[int]]:
    """Of those who finished, who are given too."""
    done = Response.objects.filter(
        interview__wave__study=study, interview__state=Interview.State.DONE
    )
    everything = sorted(records(done), key=lambda r: (r.wave, r.number, r.concept, r.person))
    if not everything:
        return [], []
    groups: Groups = defaultdict(set)
    for pk, stance, segments in study.panel.people.values_list("pk", "stance", "segments"):
        for key in [("", stance), *segments.items()]:
            groups[key].add(pk)
    results = []
    for _, group in groupby(everything, lambda r: (r.wave, r.number)):
        by_concept = {name: list(rs) for name, rs in groupby(group, lambda r: r.concept)}
        results += [*_comparison(by_concept), *(_result(rs, groups) for rs in by_concept.values())]
    return results, sorted({record.person for record in everything if record.given})


def rating(question: ClosedSpec, given: Given) -> float:
    """On a scale from 1, or in the scale's own numbers; weighted by the person's chances."""
    if not question.scale:
        return given.numbers[0]
    return float(np.dot(given.chances, points(question)))


def points(question: ClosedSpec) -> list[int]:
    if all(map(str.isdecimal, question.scale)):
        return list(map(int, question.scale))
    return list(range(1, len(question.scale) + 1))


def mean_of(label: str, values: list[float] | Vector) -> Figure:
    mean = float(np.mean(values))
    return Figure(label=label, value=mean, interval=interval_of_mean(values), count=len(values))


def best_rated(ratings: dict[str, dict[int, float]]) -> str | None:
    """Where everybody rated all, each person is compared with themselves."""
    shared = sorted(set.intersection(*map(set, ratings.values())))
    scores = [[by_person[pk] for pk in shared or by_person] for by_person in ratings.values()]
    return None if (best := winner(scores, paired=bool(shared))) is None else list(ratings)[best]


def _blank(record: Record, kind: str) -> Result:
    return Result(wave=record.wave, number=record.number + 1, kind=kind, ask=record.question.ask)


def _comparison(by_concept: dict[str, list[Record]]) -> Iterator[Result]:
    first = next(iter(by_concept.values()))[0]
    if len(by_concept) > 1 and first.question.scale:
        ratings = {
            name: {r.person: rating(r.question, r.given) for r in rs if r.given}
            for name, rs in by_concept.items()
        }
        result, ends = _blank(first, "concepts"), points(first.question)
        result.figures = [mean_of(name, [*by.values()]) for name, by in ratings.items() if by]
        result.figures.sort(key=lambda figure: -figure.value)
        result.winner, result.unit = best_rated(ratings), f"{ends[0]}–{ends[-1]}"
        result.answered = len(set().union(*ratings.values()))
        yield result


def _result(asked: list[Record], groups: Groups) -> Result:
    question, result = asked[0].question, _blank(asked[0], asked[0].question.kind)
    clear = [(record, record.given) for record in asked if record.given]
    result.concept, result.missing = asked[0].concept, len(asked) - len(clear)
    result.answered = len({record.person for record, _ in clear})
    if not clear:
        return result
    differing = {
        record.answer: (record.person, record, given) for record, given in clear if given.reason
    }
    result.reasons = [
        (person, " ".join(filter(None, [record.price, record.answer])), given.reason)
        for person, record, given in list(differing.values())[:REASONS]
    ]
    count = (
        _sensitivity if question.van_westendorp else _demand if question.gabor_granger else _choices
    )
    values = count(result, question, clear)
    for (quota, group), members in sorted(groups.items()):
        if rows := [row for person, row in values.items() if person in members]:
            averaged = question.rank or question.number or question.van_westendorp
            summed = (np.mean if averaged else np.sum)(rows, axis=0).tolist()
            result.segments.append(
                Segment(quota=quota, group=group, people=len(rows), values=summed)
            )
    return result


def _choices(
    result: Result, question: ClosedSpec, clear: list[tuple[Record, Given]]
) -> dict[int, Vector]:
    people, options = len(clear), range(len(question.options))
    if question.scale or question.number:
        result.mean = mean_of("", [rating(question, given) for _, given in clear])
    if question.number:
        return {record.person: np.array(given.numbers) for record, given in clear}
    taken = slice(1 if question.rank else None)
    picked = np.array([[n in given.picks[taken] for n in options] for _, given in clear], float)
    if question.rank:
        scores = np.array(
            [[given.picks.index(n) + 1 for n in options] for _, given in clear], float
        )
    else:
        scores = people * (picked if question.any_of else np.array([g.chances for _, g in clear]))
    for label, column, picks in zip(question.options, scores.T, picked.sum(axis=0), strict=True):
        result.figures.append(
            mean_of(label, column).model_copy(update={"count": int(picks), "of": people})
        )
    if not question.scale:
        best = winner(list(-scores.T if question.rank else scores.T), paired=True)
        if best is not None and (question.rank or best == winner(list(picked.T), paired=True)):
            result.winner = question.options[best]
        result.favoured_position = _favoured(question, clear, taken)
    values = scores if question.rank else picked
    return {record.person: row for (record, _), row in zip(clear, values, strict=True)}


def _favoured(question: ClosedSpec, clear: list[tuple[Record, Given]], taken: slice) -> int | None:
    moving = sum(not stays_last(option) for option in question.options)
    positions = (record.order.index(pick) for record, given in clear for pick in given.picks[taken])
    return favoured_position([position for position in positions if position < moving], moving)


def _sensitivity(
    result: Result, question: ClosedSpec, clear: list[tuple[Record, Given]]
) -> dict[int, Vector]:
    sound = {
        r.person: np.array(given.numbers) for r, given in clear if pricing.in_order(given.numbers)
    }
    result.unit, result.inconsistent = question.van_westendorp, len(clear) - len(sound)
    if sound:
        answers = np.array(list(sound.values()))
        ends: list[tuple[float, float] | None] = [None] * len(pricing.CROSSINGS)
        if len(answers) > 1:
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


def _demand(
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
    takings = [
        [float(read_price(p).amount) * by[p].chances[0] for by in whole.values()] for p in ladder
    ]
    result.winner = None if (best := winner(takings, paired=True)) is None else ladder[best]
    result.favoured_position = _favoured(question, clear, slice(None))
    return {pk: np.array(buys[pk], float) for pk in whole}
