"""What every format of document is read into: lines, and tables of lines."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

STEP = 4  # The indent of one level of a list.
BULLETS = r"-*+•◦▪–—·●○■□☐‣⁃➢→\uf0a7\uf0b7"
MARKERS = {
    "bullet": rf"[{BULLETS}]\s+|[•◦▪●○]|o\s+(?=[A-Z])",
    "outline": r"Q?\d{1,3}(?:\.\d{1,2}|[a-z](?=[.)]))+[.)]?\s+(?=[^a-z\d])",
    "number": r"(?:Q|Question )\d{1,3}\s*[.):–-]?\s+|\(?\d{1,3}(?:[.)]\s+|[.)](?=[A-Z]))|Q[.:]\s+",
    "letter": r"\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)]\s+",
}
MARKER = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in MARKERS.items()))
ENDED = re.compile(r"[.?!:…。？！][\"'”’)\]]*$|\]$")
FULL_LINE = 65  # Characters.


class Line(NamedTuple):
    text: str
    indent: int = 0
    marker: str = ""  # The kind of list that it is an item of, or `note` for no part of the text.
    heading: bool = False
    follows: bool = False  # Whether it is in the same paragraph as the line before.


class Grid(NamedTuple):
    rows: list[list[list[Line]]]


Part = Line | Grid


def lines_of(text: str, first: Line) -> Iterator[Line]:
    """A paragraph's lines. Those after the first hang under a list's marker."""
    later = Line("", first.indent + STEP if first.marker else first.indent, follows=True)
    for number, line in enumerate(filter(str.strip, text.splitlines())):
        yield (later if number else first)._replace(text=" ".join(line.split()))


def cell_text(cell: list[Line]) -> str:
    return " ".join(line.text for line in cell)


def with_typed_marker(line: Line) -> Line:
    """A list that was typed by hand counts like one that the format knows of."""
    if not (match := MARKER.match(line.text)):
        return line
    return line._replace(text=line.text[match.end() :], marker=match.lastgroup or "")


def unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    """Joins what was broken only because a line was full."""
    run: list[Line] = []
    for line in map(with_typed_marker, lines):
        if run and not _runs_on(run[0], run[-1].text, line):
            yield run[0]._replace(text=cell_text(run))
            run = []
        run.append(line)
    if run:
        yield run[0]._replace(text=cell_text(run))


def _runs_on(first: Line, before: str, line: Line) -> bool:
    if not line.follows or line.marker or line.heading or first.heading:
        return False
    if first.marker and line.indent > first.indent:
        return not before.endswith("?")
    if ENDED.search(before):
        return False
    return line.text[:1].islower() or before.endswith(",") or len(before) >= FULL_LINE
