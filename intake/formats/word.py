"""Word as it would print with every tracked change accepted. Headers and footers are not read."""

import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import qn

from intake.files import File, tidy
from intake.layout import STEP, Grid, Line, Part, lines_of

PARAGRAPH, TABLE, ROW, CELL, TEXT, VALUE = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:t", "w:val"))
RUN, STRIKE = qn("w:r"), f"{qn('w:rPr')}/{qn('w:strike')}"
SIGNS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): " ", qn("w:noBreakHyphen"): "-"}
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
UNPRINTED = {*map(qn, ("w:del", "w:moveFrom", "w:pPr")), FALLBACK}
HEADING = re.compile(r"heading|title|subtitle|toc")
TWIPS_A_STEP = 360


def read(file: File) -> list[Part]:
    try:
        document = docx.Document(BytesIO(file.data))
        return list(Reader(document).parts(document.element.body))
    except Exception:  # The zip, the XML and the library each raise kinds of their own.
        file.refuse("this Word file is damaged. Open it in Word, and save it again")


class Reader:
    def __init__(self, document: Any) -> None:
        self.styles = {style.style_id: style for style in document.styles}
        related = (link for link in document.part.rels.values() if not link.is_external)
        numberings = (link.target_part for link in related if link.reltype.endswith("/numbering"))
        self.numbering = next((part.element for part in numberings), None)
        self.style, self.marker = cache(self._style), cache(self._marker)

    def parts(self, parent: Any) -> Iterator[Part]:
        for node in _inside(parent, PARAGRAPH, TABLE):
            if node.tag == PARAGRAPH:
                yield from lines_of(tidy("".join(_printed(node))), self._look(node))
            else:
                rows = (_inside(row, CELL) for row in _inside(node, ROW))
                yield Grid([[self._lines(cell) for cell in row] for row in rows])

    def _lines(self, cell: Any) -> list[Line]:
        lines: list[Line] = []
        for part in self.parts(cell):
            if isinstance(part, Line):
                lines.append(part)
            else:
                lines += (line for row in part.rows for inner in row for line in inner)
        return lines

    def _look(self, paragraph: Any) -> Line:
        own = paragraph.find(qn("w:pPr"))
        name, inherited = self.style(_value(own, "w:pStyle"))
        number = _value(own, "w:numPr/w:numId") or _value(inherited, "w:numPr/w:numId")
        level = int(_value(own, "w:numPr/w:ilvl") or _value(inherited, "w:numPr/w:ilvl") or 0)
        if HEADING.match(name):
            return Line("", heading=True)
        if marker := self.marker(number, level):
            in_name = re.fullmatch(r"list \w+ (\d)", name)  # “List Bullet 2” is a list of its own.
            return Line("", STEP * max(level, int(in_name[1]) - 1 if in_name else 0), marker)
        left = _value(own, "w:ind", qn("w:left"))
        return Line("", STEP * (int(left) // TWIPS_A_STEP if left.isdecimal() else 0))

    def _style(self, style_id: str) -> tuple[str, Any]:
        if (style := self.styles.get(style_id)) is None:
            return "", None
        return (style.name or "").lower(), style.element.find(qn("w:pPr"))

    def _marker(self, number: str, level: int) -> str:
        if not number.isdecimal() or not int(number):
            return ""
        abstract = f"../w:num[@w:numId={number}]/w:abstractNumId/@w:val"
        path = f"w:abstractNum[@w:abstractNumId={abstract}]/w:lvl[@w:ilvl={level}]/w:numFmt/@w:val"
        shape = "".join(self.numbering.xpath(path)) if self.numbering is not None else ""
        if shape.endswith(("Letter", "Roman")):
            return "letter"
        return "bullet" if shape == "bullet" else "number"


def _inside(parent: Any, *tags: str) -> Iterator[Any]:
    """Looks through content controls and tracked insertions."""
    for node in parent:
        if node.tag in tags:
            yield node
        elif node.tag not in UNPRINTED and not _is_struck_out(node):
            yield from _inside(node, *tags)


def _is_struck_out(node: Any) -> bool:
    strike = node.find(STRIKE) if node.tag == RUN else None
    return strike is not None and strike.get(VALUE) not in ("0", "false")


def _printed(paragraph: Any) -> Iterator[str]:
    for node in _inside(paragraph, TEXT, PARAGRAPH, *SIGNS):
        if node.tag == PARAGRAPH:  # In a text box.
            yield from ("\n", *_printed(node), "\n")
        else:
            yield SIGNS.get(node.tag) or node.text or ""


def _value(parent: Any, path: str, attribute: str = VALUE) -> str:
    node = None if parent is None else parent.find("/".join(map(qn, path.split("/"))))
    return "" if node is None else str(node.get(attribute, ""))
