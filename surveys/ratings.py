"""Ratings as numbers, which concept was rated best, and whether the order had a say."""

import re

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
    numbers = [re.match(r"-?\d+\b(?![-–+%.,])", point) for point in question.scale]
    if all(numbers):
        return [int(number[0]) for number in numbers if number]
    return list(range(1, len(question.scale) + 1))


def mean_of(label: str, values: list[float] | Vector) -> Figure:
    mean = float(np.mean(values))
    return Figure(label=label, value=mean, interval=interval_of_mean(values), count=len(values))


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
        up, down = (
            [g.picks[0] for r, g in clear if bool(r.order[0]) == way] for way in (False, True)
        )
        if is_ahead(down, up, paired=False):
            return 0
        return len(question.scale) - 1 if is_ahead(up, down, paired=False) else None
    taken = slice(1 if question.rank else None)
    picks = [(record.order, pick) for record, given in clear for pick in given.picks[taken]]
    return favoured_position(picks, sum(not stays_last(option) for option in question.options))
