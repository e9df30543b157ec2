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
