"""Ratings as numbers, which concept was rated best, and whether the order had a say."""

import re
from collections import defaultdict
from statistics import mean

import numpy as np

from interviews.questionnaire import ClosedSpec, stays_last
from surveys.records import Record
from surveys.replies import Given
from surveys.results import Figure
from surveys.statistics import (
    Vector,
    favoured_position,
    interval_of_mean,
    is_ahead,
    winner,
)


def rating(question: ClosedSpec, given: Given) -> float:
    """On a scale from 1, or in the scale's own numbers; weighted by the person's chances."""
    if not question.scale:
        return given.numbers[0]
    return float(np.dot(given.chances, points(question)))


def points(question: ClosedSpec) -> list[int]:
    """The labels' own numbers, if they go in even steps. “30 minutes, 1 hour” do not."""
    found = [re.match(r"-?\d+\b(?![-–+%.,])", point) for point in question.scale]
    numbers = [int(number[0]) for number in found if number]
    steps = set(np.diff(numbers))
    return numbers if all(found) and len(steps) == 1 and all(steps) else [*range(1, len(found) + 1)]


def mean_of(label: str, values: list[float] | Vector) -> Figure:
    value = float(np.mean(values))
    return Figure(label=label, value=value, interval=interval_of_mean(values), count=len(values))


def best_rated(ratings: dict[str, dict[int, float]]) -> str | None:
    """Where everybody rated all, each person is compared with themselves."""
    shared = sorted(set.intersection(*map(set, ratings.values())))
    scores = [[by_person[pk] for pk in shared or by_person] for by_person in ratings.values()]
    best = winner(scores, paired=bool(shared))
    if best is None or best != np.argmax([np.mean([*by.values()]) for by in ratings.values()]):
        return None
    return list(ratings)[best]


def favoured(question: ClosedSpec, clear: list[tuple[Record, Given]]) -> int | None:
    if question.scale:  # Then the ratings would depend on the way that it ran.
        own: dict[tuple[bool, int], list[int]] = defaultdict(list)
        for record, given in clear:  # Somebody who rates several concepts counts once.
            own[bool(record.order[0]), record.person].append(given.picks[0])
        up, down = ([mean(v) for (w, _), v in own.items() if w == way] for way in (False, True))
        if is_ahead(down, up, paired=False):
            return 0
        return len(question.scale) - 1 if is_ahead(up, down, paired=False) else None
    picks = [(record.order, pick) for record, given in clear for pick in given.chosen(question)]
    return favoured_position(picks, sum(not stays_last(option) for option in question.options))
