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


def chart(curve: blocks.Curve) -> str:
    """As SVG. It holds only digits, so that it needs no particular font."""
    lines = list(curve.lines.values())
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    axes = {"xs": _ticks(min(xs), max(xs), 10), "ys": _ticks(0, max(*ys, 1), 5, finest=1)}
    return TEMPLATES.get_template("curve.svg").render(axes, lines=lines, caption=curve.caption)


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


TEMPLATES.globals["chart"] = lambda curve: Markup(chart(curve))
