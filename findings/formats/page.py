"""HTML: one file that loads nothing, and the same blocks for the web admin."""

from collections.abc import Callable, Iterable

from findings.blocks import Block, Quotation
from findings.document import Document
from findings.formats.markup import TEMPLATES
from findings.outline import outline


def write(doc: Document) -> bytes:
    page = TEMPLATES.get_template("report.html")
    return page.render(report=outline(doc), fragment=fragment).encode()


def fragment(
    blocks: Iterable[Block], link: Callable[[Quotation], str] = lambda quote: f"#turn-{quote.turn}"
) -> str:
    return TEMPLATES.get_template("blocks.html").render(blocks=blocks, link=link)
