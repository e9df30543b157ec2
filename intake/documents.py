"""Reviews, tickets and notes, as the paragraphs that say something."""

import re
from collections.abc import Iterator
from itertools import groupby

from intake.files import File
from intake.formats import DOCUMENTS, read_parts
from intake.layout import Grid, Line, Part, cell_text, unwrapped
from intake.vetting import vet

OURS = re.compile(r"(?i)agent|reply|resolution|action")  # Columns that no customer wrote.
SHORTEST = 30  # Characters. Less is a title, a date or a signature.


def read_paragraphs(file: File) -> list[str]:
    vet(file, "a document", DOCUMENTS)
    paragraphs = [text for text in _paragraphs(read_parts(file)) if len(text) >= SHORTEST]
    return list(dict.fromkeys(paragraphs)) or file.refuse("no paragraph in it is a sentence long")


def _paragraphs(parts: list[Part]) -> Iterator[str]:
    for _, group in groupby(parts, type):
        run = list(group)
        lines = unwrapped(part for part in run if isinstance(part, Line))
        yield from (line.text for line in lines if not line.heading and line.marker != "note")
        for table in (part for part in run if isinstance(part, Grid)):
            header = [cell_text(cell) for row in table.rows[:1] for cell in row]
            ours = {
                x for x, name in enumerate(header) if len(name) < SHORTEST and OURS.search(name)
            }
            yield from (
                cell_text(c) for row in table.rows for x, c in enumerate(row) if x not in ours
            )
