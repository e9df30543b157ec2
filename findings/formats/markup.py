"""The templates that are HTML or SVG, in which every value is escaped."""

import math

import jinja2
from markupsafe import Markup

from findings import blocks

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("findings.formats"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["palette"] = blocks


def chart(picture: blocks.Picture, day: int | None = None) -> str:
    """As SVG. It shows only digits, so that it needs no particular font."""
    if isinstance(picture, blocks.Network):
        day = len(picture.days) - 1 if day is None else day
        return TEMPLATES.get_template("network.svg").render(network=picture, day=day)
    lines = list(picture.lines.values())
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    axes = {"xs": _ticks(min(xs), max(xs), 10), "ys": _ticks(min(0, *ys), max(*ys, 1), 5, finest=1)}
    return TEMPLATES.get_template("curve.svg").render(axes, lines=lines, caption=picture.caption)


def _ticks(low: float, high: float, most: int, finest: float = 0) -> list[float]:
    """Round numbers from `low` or under to `high` or over."""
    whole = finest or (low % 1 == high % 1 == 0)
    rough = max((high - low) / most, whole or 0.01)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    first = math.floor(low / step)
    return [
        round(n * step, 6)
        for n in range(first, max(first + 1, math.ceil(round(high / step, 6))) + 1)
    ]


TEMPLATES.globals["chart"] = lambda *shown: Markup(chart(*shown))
