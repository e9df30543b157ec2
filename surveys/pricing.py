"""Van Westendorp's and Gabor-Granger's curves."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from surveys.statistics import Vector

CROSSINGS = ("lowest", "optimal", "indifferent", "highest")


def in_order(prices: Sequence[float]) -> bool:
    """Too cheap, a bargain, expensive and too expensive must rise, though two may be equal."""
    return all(a <= b for a, b in pairwise(prices)) and prices[0] < prices[-1]


def sensitivity(answers: Vector, at: Vector) -> Vector:
    """At each price, the share who find it too cheap, a bargain, expensive and too expensive."""
    cheap = [
        1 - np.searchsorted(np.sort(column), at, "left") / len(answers) for column in answers.T[:2]
    ]
    dear = [
        np.searchsorted(np.sort(column), at, "right") / len(answers) for column in answers.T[2:]
    ]
    return np.array(cheap + dear)


def crossings(answers: Vector) -> Vector:
    """In the order of `CROSSINGS`, as Van Westendorp defined them in 1976."""
    at = np.unique(answers)
    too_cheap, bargain, expensive, too_expensive = sensitivity(answers, at)
    gaps = (
        too_cheap - (1 - bargain),
        too_cheap - too_expensive,
        bargain - expensive,
        (1 - expensive) - too_expensive,
    )
    return np.array([_zero(at, gap.round(12)) for gap in gaps])


def _zero(at: Vector, falling: Vector) -> float:
    """Where two curves meet. If they run together for a stretch, the middle of it."""
    if (level := at[falling == 0]).size:
        return float(level[0] + level[-1]) / 2
    after = min(int((falling > 0).sum()), len(at) - 1)
    around = slice(max(after - 1, 0), after + 1)
    return float(np.interp(0, -falling[around], at[around]))


def buys_dear_but_not_cheap(buys: Sequence[bool]) -> bool:
    """From the lowest price to the highest."""
    return any(dearer and not cheaper for cheaper, dearer in pairwise(buys))
