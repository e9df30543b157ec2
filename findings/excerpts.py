"""Interviews as the analyst reads them: numbered sentences, in pieces that fit a prompt."""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from inference.prompts import digest
from inference.text import Span, batches, sentences
from interviews.models import Turn


class RealTurn(NamedTuple):
    """An answer in an imported interview. It is no `Turn`, so no query can take it for one."""

    interview_id: int  # The import's.
    pk: int  # Its place among the answers.
    question: str
    answer: str
    shows_concept: bool = False

    @property
    def conversation(self) -> str:
        return f"import/{self.interview_id}"


Said = TypeVar("Said", bound=Turn | RealTurn)


class Line(NamedTuple, Generic[Said]):
    turn: Said
    span: Span

    def in_context(self, concept: str) -> str:
        shown = f"{concept} " if self.turn.shows_concept else ""
        return f"Asked: {shown}{self.turn.question}\nSaid: {self.span.text}"


class Excerpt(NamedTuple, Generic[Said]):
    lines: list[Line[Said]]

    @property
    def interview_id(self) -> int:
        return self.lines[0].turn.interview_id

    @property
    def step(self) -> str:
        spans = digest((line.turn.pk, line.span.start) for line in self.lines)
        return f"{self.lines[0].turn.conversation}/excerpt/{spans}"


class Proposal(NamedTuple, Generic[Said]):
    """A sentence that a first reading takes to bear on a theme."""

    theme: str
    line: Line[Said]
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


def excerpts(turns: Iterable[Said], concept: str, budget: int) -> Iterator[Excerpt[Said]]:
    """One interview's answers. Questions give context, but have no number to be quoted by."""

    def as_read(line: Line[Said]) -> str:
        return line.span.text if line.span.start else line.in_context(concept)

    lines = (Line(turn, span) for turn in turns for span in sentences(turn.answer))
    return map(Excerpt, batches(lines, budget, as_read))
