"""What the Critic is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inference.text import sentences


class Known(NamedTuple):
    """A sentence of the person's story, or an earlier answer."""

    text: str
    question: str = ""
    when: str = ""  # Empty for today.

    def __str__(self) -> str:
        parts = (self.when and f"[{self.when}]", self.question and f"({self.question})", self.text)
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Case:
    question: str
    answer: str
    known: list[Known]  # Oldest first.
    happened: Sequence[Known] = ()  # To them, lately. It may explain a change.
    room: Sequence[str] = ()  # What the others in a group have just said.

    @property
    def sentences(self) -> list[str]:
        return [span.text for span in sentences(self.answer)]


class Suspect(NamedTuple):
    """A sentence of the answer, and the index of what it may contradict."""

    sentence: str
    known: int
