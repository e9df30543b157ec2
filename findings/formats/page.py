"""HTML: one file that loads nothing, and the same blocks for the web admin."""

from collections.abc import Callable, Iterable

from findings.blocks import Block, Quotation
from findings.document import Document
from findings.formats.charts import chart
from findings.formats.markup import TEMPLATES
from findings.outline import outline


def write(doc: Document) -> bytes:
    page = TEMPLATES.get_template("report.html")
    return page.render(report=outline(doc), fragment=fragment).encode()


def _to_the_transcript(quote: Quotation) -> str:
    """A real interview is never exported whole."""
    return "" if quote.real else f"#turn-{quote.turn}"


def fragment(blocks: Iterable[Block], link: Callable[[Quotation], str] = _to_the_transcript) -> str:
    return TEMPLATES.get_template("blocks.html").render(blocks=blocks, link=link, chart=chart)
