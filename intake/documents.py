"""Reviews, tickets and notes, as the paragraphs that say something."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from intake.files import File, LeftOut
from intake.formats import DOCUMENTS, read_parts
from intake.layout import ENDED, Grid, Line, Part, cell_text, unwrapped
from intake.vetting import vet

# Columns that no customer wrote.
OURS = re.compile(r"(?i)(?<![a-z])(?:agent|reply|resolution|action)")
SHORTEST, SHORTEST_UNENDED = 30, 45  # Characters.
MOST_LINES = 8  # In a review, on average.


class Paragraphs(NamedTuple):
    paragraphs: list[str]
    left_out: list[LeftOut]


def read_document(file: File) -> Paragraphs:
    vet(file, "a document", DOCUMENTS)
    distinct = dict.fromkeys(filter(None, _paragraphs(read_parts(file))))
    if not (kept := list(filter(_says_something, distinct))):
        file.refuse("no paragraph in it is a sentence long")
    return Paragraphs(kept, [LeftOut("Too short", t) for t in distinct if not _says_something(t)])


def _says_something(text: str) -> bool:
    """Unlike a title, a date or a signature."""
    return len(text) >= (SHORTEST if ENDED.search(text) else SHORTEST_UNENDED)


def _blocks(lines: list[Line]) -> Iterator[str]:
    """Where blank lines part the reviews, one's title, byline and text stay together."""
    parted = sum(not line.follows for line in lines) > max(1, len(lines) / MOST_LINES)
    numbers = accumulate(not (parted and line.follows and not line.marker) for line in lines)
    for _, block in groupby(zip(numbers, lines, strict=True), lambda pair: pair[0]):
        yield " ".join(line.text for _, line in block)


def _paragraphs(parts: list[Part]) -> Iterator[str]:
    for _, group in groupby(parts, type):
        run = list(group)
        lines = unwrapped(part for part in run if isinstance(part, Line))
        yield from _blocks([line for line in lines if not line.heading and line.marker != "note"])
        for table in (part for part in run if isinstance(part, Grid)):
            header = [cell_text(cell) for row in table.rows[:1] for cell in row]
            ours = {
                x for x, name in enumerate(header) if len(name) < SHORTEST and OURS.search(name)
            }
            yield from (
                cell_text(c) for row in table.rows for x, c in enumerate(row) if x not in ours
            )
