"""Interviews as the analyst reads them: numbered sentences, in pieces that fit a prompt."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel

from inference.prompts import digest
from inference.text import Span, batches, sentences
from interviews.models import Turn


class Line(NamedTuple):
    turn: Turn
    span: Span


class Excerpt(NamedTuple):
    lines: list[Line]

    @property
    def interview_id(self) -> int:
        return self.lines[0].turn.interview_id

    @property
    def step(self) -> str:
        spans = digest((line.turn.pk, line.span.start) for line in self.lines)
        return f"interview/{self.interview_id}/excerpt/{spans}"


class Position(BaseModel):
    sentence: int
    stance: Literal["supports", "opposes", "silent"]
    prompted: bool


def excerpts(turns: Iterable[Turn], budget: int) -> Iterator[Excerpt]:
    """One interview's answers. Questions give context, but have no number to be quoted by."""
    lines = (Line(turn, span) for turn in turns for span in sentences(turn.answer))
    return map(Excerpt, batches(lines, budget, _as_read))


def _as_read(line: Line) -> str:
    return line.span.text + (line.turn.question if line.span.start == 0 else "")
