"""Curves and networks as SVG."""

import math

from findings.blocks import Network, Picture
from findings.formats.markup import TEMPLATES


def chart(picture: Picture, day: int | None = None) -> str:
    if isinstance(picture, Network):
        day = len(picture.days) - 1 if day is None else day
        return TEMPLATES.get_template("network.svg").render(network=picture, day=day)
    xs, ys = zip(*(point for line in picture.lines.values() for point in line), strict=True)
    whole = min(xs) % 1 == max(xs) % 1 == 0
    return TEMPLATES.get_template("curve.svg").render(
        curve=picture,
        xs=_ticks(min(xs), max(xs), most=10, finest=1 if whole else 0.01),
        ys=_ticks(min(0, *ys), max(*ys, 1), most=5, finest=1),
    )


def _ticks(low: float, high: float, most: int, finest: float) -> list[float]:
    """Round numbers from `low` or under to `high` or over."""
    rough = max((high - low) / most, finest)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    first = math.floor(low / step)
    last = max(first + 1, math.ceil(round(high / step, 6)))
    return [round(n * step, 6) for n in range(first, last + 1)]
