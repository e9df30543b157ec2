"""Samples going in, and figures coming out with their 95% intervals."""

import json
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, Any, TypeVar

import click
import numpy as np
from rich.console import Console
from rich.progress import track
from scipy import stats

T = TypeVar("T")
Figures = dict[str, Any]

rows_file = click.argument("file", type=click.File(encoding="utf-8"))


def sample(file: IO[str], limit: int | None) -> list[dict[str, Any]]:
    """A smaller sample is the start of a larger one, so the larger repeats no call."""
    rows = [json.loads(line) for line in file if line.strip()]
    random.Random(0).shuffle(rows)
    return rows[:limit]


def in_progress(items: Sequence[T], name: str) -> Iterable[T]:
    return track(items, name, console=Console(stderr=True))


def rate(name: str, outcomes: Iterable[object]) -> Figures:
    if not (hits := list(map(bool, outcomes))):
        return {name: None}
    interval = stats.binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    return _figures(name, sum(hits) / len(hits), interval) | {f"{name}_of": len(hits)}


def estimate(name: str, statistic: Callable[..., float], *columns: Sequence[float]) -> Figures:
    """A statistic of paired columns, with the interval that resampling their rows gives."""
    value = statistic(*map(np.array, columns))
    if len(columns[0]) < 2:
        return {name: round(float(value), 3)}
    resampled = stats.bootstrap(
        columns, statistic, paired=True, vectorized=False, method="percentile", rng=0
    )
    return _figures(name, value, resampled.confidence_interval)


def _figures(name: str, value: float, interval: Iterator[float]) -> Figures:
    ends = [round(float(end), 3) for end in interval]
    return {name: round(float(value), 3), f"{name}_interval": ends}
