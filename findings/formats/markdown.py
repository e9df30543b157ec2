"""Markdown that also reads well as plain text."""

import math
import re
from collections.abc import Iterable, Sequence

from findings.blocks import Bar, Block, Bullets, Curve, Network, Paragraph, Quotation, Table
from findings.document import Document
from findings.outline import outline

# Only what could take effect is escaped.
SYNTAX = re.compile(
    r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=-]|(?<=\s)#+$|\$(?!\d)"
)
LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")
CURVE_POINTS = 10


def write(doc: Document) -> bytes:
    report, parts = outline(doc), []
    for section in (report.cover, *report.body, *report.appendix):
        parts += [f"{'#' * (section.level + 1)} {_inline(section.title)}"]
        parts += filter(None, map(_block, section.blocks))
    return ("\n\n".join(parts) + "\n").encode()


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            text = _bold(block.text) if block.style in ("count", "question") else _text(block.text)
            words = " ".join(filter(None, [_bold(block.label), text, _text(block.aside)]))
            return f"> {words}" if block.style == "warning" else words
        case Quotation():
            return (
                f"> “{_text(block.text)}” — {_text(block.speaker)} {_bold(block.warning)}".strip()
            )
        case Bullets():
            return "\n".join(f"- {_text(row)}" for row in block.rows)
        case Table():
            return _table(block.header, block.rows)
        case Network():
            return ""  # The table beside it says the same.
        case Curve():
            lines = {
                name: line[:: -math.ceil(len(line) / CURVE_POINTS)][::-1]
                for name, line in block.lines.items()
            }
            across = [f"{x:,.10g}" for x, _ in next(iter(lines.values()))]
            rows = (
                [name, *(f"{round(y, 2):,.10g}" for _, y in line)] for name, line in lines.items()
            )
            table = _table([block.across, *across], rows)
            return f"{table}\n\n{_text(block.about)}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str | Bar]]) -> str:
    names, *cells = (" | ".join(_inline(str(cell)) for cell in row) for row in (header, *rows))
    return "\n".join([f"| {names} |", "|" + "---|" * len(header), *(f"| {c} |" for c in cells)])


def _bold(text: str) -> str:
    return text and f"**{_inline(text)}**"


def _text(text: str) -> str:
    """What may start a line."""
    return LIST_NUMBER.sub(r"\1\\\2", _inline(text))


def _inline(text: str) -> str:
    return SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
