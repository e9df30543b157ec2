"""The templates that are HTML or SVG, in which every value is escaped."""

import jinja2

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
    return TEMPLATES.get_template("curve.svg").render(block=curve)
