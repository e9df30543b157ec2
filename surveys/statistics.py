"""Intervals and tests. They cover the simulation's own noise, and nothing else."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from surveys.results import FEWEST_FOR_A_VERDICT

Vector = NDArray[np.float64]

RESAMPLES, SIGNIFICANT = 2_000, 0.05


def resampled(statistic: Callable[..., Any], *samples: ArrayLike, **options: Any) -> Vector:
    """The two ends of a 95% bootstrap interval. The same data gives the same interval."""
    from scipy import stats  # Slow to import, and only a worker needs it.

    options = {"n_resamples": RESAMPLES, "batch": 100, "method": "percentile", "rng": 0} | options
    return np.array(stats.bootstrap(samples, statistic, **options).confidence_interval)


def interval_of_mean(values: ArrayLike) -> tuple[float, float] | None:
    if len(column := np.asarray(values)) < FEWEST_FOR_A_VERDICT:
        return None
    low, high = resampled(np.mean, column)
    return float(low), float(high)


def is_ahead(a: ArrayLike, b: ArrayLike, paired: bool) -> bool:
    """Whether two intervals of the difference in means are wholly above zero.

    Student's is there because, for a few people, the bootstrap's is too narrow.
    """
    from scipy import stats

    a, b = np.asarray(a), np.asarray(b)
    if (fewest := min(len(a), len(b))) < FEWEST_FOR_A_VERDICT:
        return False
    error = np.sqrt(sum(x.var(ddof=1) / len(x) for x in ([a - b] if paired else [a, b])))
    if a.mean() - b.mean() <= stats.t.isf(SIGNIFICANT / 2, fewest - 1) * error:
        return False
    ends = resampled(lambda x, y, axis: x.mean(axis) - y.mean(axis), a, b, paired=paired)
    return bool(ends[0] > 1e-9)


def winner(scores: Sequence[ArrayLike], paired: bool) -> int | None:
    """The one that is ahead of every other, if any is."""
    if len(scores) < 2 or not all(np.size(column) for column in scores):
        return None
    best, *others = np.argsort([-np.mean(np.asarray(column)) for column in scores]).tolist()
    return int(best) if all(is_ahead(scores[best], scores[n], paired) for n in others) else None


def favoured_position(picks: Sequence[tuple[Sequence[int], int]], size: int) -> int | None:
    """A place in the list that drew more picks than it would if nobody heeded the order.

    Each pick comes with the order that it was made from. Only the first `size` places rotate.
    """
    from scipy import stats

    places = [order.index(pick) for order, pick in picks if order.index(pick) < size]
    if size < 2 or len(places) < FEWEST_FOR_A_VERDICT:
        return None
    place, count = Counter(places).most_common(1)[0]
    there = Counter(order[place] for order, _ in picks)
    by_chance = sum(there[pick] for _, pick in picks) / len(picks) / len(places)
    tail = stats.binomtest(count, len(places), min(by_chance, 1), "greater").pvalue
    return place if tail * size < SIGNIFICANT else None


def distance(p: ArrayLike, q: ArrayLike) -> float:
    """Total variation: the share of answers that would have to move for the two to agree."""
    return float(np.abs(np.asarray(p) - np.asarray(q)).sum() / 2)


def spread(shares: ArrayLike) -> float:
    """From 0 when everybody agrees to 1 when all options are equally popular."""
    from scipy import stats

    return float(stats.entropy(shares) / np.log(np.size(shares)))
