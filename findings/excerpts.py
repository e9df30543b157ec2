"""Interviews as the analyst reads them: numbered sentences, in pieces that fit a prompt."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inference.prompts import digest
from inference.text import Span, batches, sentences
from interviews.models import Turn


class Line(NamedTuple):
    turn: Turn
    span: Span

    def in_context(self, concept: str) -> str:
        shown = f"{concept} " if self.turn.shows_concept else ""
        return f"Asked: {shown}{self.turn.question}\nSaid: {self.span.text}"


class Excerpt(NamedTuple):
    lines: list[Line]

    @property
    def interview_id(self) -> int:
        return self.lines[0].turn.interview_id

    @property
    def step(self) -> str:
        spans = digest((line.turn.pk, line.span.start) for line in self.lines)
        return f"interview/{self.interview_id}/excerpt/{spans}"


class Proposal(NamedTuple):
    """A sentence that a first reading takes to bear on a theme."""

    theme: str
    line: Line
    supports: bool
    prompted: bool | None = None  # A small model is asked that later, and only if it matters.


class Evidence(NamedTuple):
    """A proposal that a second reading has borne out."""

    theme: str
    turn: Turn
    start: int
    end: int
    supports: bool
    prompted: bool


def excerpts(turns: Iterable[Turn], concept: str, budget: int) -> Iterator[Excerpt]:
    """One interview's answers. Questions give context, but have no number to be quoted by."""

    def as_read(line: Line) -> str:
        return line.span.text if line.span.start else line.in_context(concept)

    lines = (Line(turn, span) for turn in turns for span in sentences(turn.answer))
    return map(Excerpt, batches(lines, budget, as_read))
