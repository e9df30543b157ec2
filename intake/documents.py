"""Reviews, tickets and notes, as the paragraphs that say something."""

from collections.abc import Iterator
from itertools import groupby

from intake.files import File
from intake.formats import DOCUMENTS, read_parts
from intake.layout import Line, Part, cell_text, unwrapped
from intake.vetting import vet

SHORTEST = 30  # Characters. Less is a title, a date or a signature.


def read_paragraphs(file: File) -> list[str]:
    vet(file, "a document", DOCUMENTS)
    paragraphs = [text for text in _paragraphs(read_parts(file)) if len(text) >= SHORTEST]
    return list(dict.fromkeys(paragraphs)) or file.refuse("no paragraph in it is a sentence long")


def _paragraphs(parts: list[Part]) -> Iterator[str]:
    for _, group in groupby(parts, type):
        run = list(group)
        lines = unwrapped(part for part in run if isinstance(part, Line))
        yield from (line.text for line in lines if not line.heading)
        rows = (row for part in run if not isinstance(part, Line) for row in part.rows)
        yield from (max(map(cell_text, row), key=len, default="") for row in rows)
