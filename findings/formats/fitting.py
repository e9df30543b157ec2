"""How much room text takes on a slide. A deck is laid out without the program that shows it."""

import re
from functools import cache
from typing import NamedTuple

from findings.blocks import INK

LINE_HEIGHT = 1.2
WORD = re.compile(r"\S+\s*")


class Run(NamedTuple):
    text: str
    size: float
    colour: str = INK
    bold: bool = False


class Text(NamedTuple):
    """One paragraph. Lengths are in points."""

    runs: list[Run]
    space_before: float = 0
    indent: float = 0
    bullet: bool = False
    with_next: bool = False

    def height(self, width: float) -> float:
        line = LINE_HEIGHT * max(run.size for run in self.runs)
        return self.space_before + line * len(self._line_ends(width))

    def clipped(self, width: float, lines: int) -> "Text":
        """Ending in an ellipsis, if it would take more lines."""
        if len(self._line_ends(width)) <= lines:
            return self
        left, runs = self._line_ends(width)[lines - 1] - 3, []
        for run in self.runs:
            runs.append(run._replace(text=run.text[: max(left, 0)]))
            if (left := left - len(run.text)) <= 0:
                break
        return self._replace(runs=[*runs, runs[-1]._replace(text="…")])

    def _line_ends(self, width: float) -> list[int]:
        room, ends, used = width - self.indent, list[int](), 0.0
        sizes = [run.size * (1.1 if run.bold else 1) for run in self.runs for _ in run.text]
        text = "".join(run.text for run in self.runs)
        for word in WORD.finditer(text):
            widths = [_width(text[at]) * sizes[at] for at in range(*word.span())]
            if used and used + sum(widths) > room:
                ends, used = [*ends, word.start()], 0
            for at, letter in enumerate(widths, word.start()):
                if (used := used + letter) > room:  # A word wider than the line.
                    ends, used = [*ends, at], letter
        return [*ends, len(text)]


@cache
def _width(letter: str) -> float:
    """In ems, and no less than Arial's or a fallback font's."""
    if letter in " fijlrt.,:;!'()-“”’I":
        return 0.34
    if letter in "mwMW@%…—жшщыюЖШЩЫЮМФ":
        return 1.02
    if letter in "●○×·":
        return 0.62
    if ord(letter) >= 0x2000:
        return 1.3
    return 0.78 if letter.isupper() or letter == "&" else 0.58
