"""The few things that a report is made of. Each format knows only how to draw these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from findings.phrases import Phrases

GREEN, AMBER, INK, SOFT, LINE = "0F6E51", "B86A00", "18211E", "56635E", "D5DCD8"
AGREES, DISAGREES, FLAGGED = "●", "×", "○"
MOST_DOTS = 16


@dataclass(frozen=True)
class Part:
    kind: str = field(init=False)  # For templates, which cannot match on a class.

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", type(self).__name__.lower())


@dataclass(frozen=True)
class Paragraph(Part):
    text: str
    label: str = ""  # In bold, before the text.
    aside: str = ""  # Muted, after it.
    style: Literal["plain", "lead", "count", "soft", "warning", "question"] = "plain"
    turn: int | None = None  # Where quotes of that turn lead.


@dataclass(frozen=True)
class Quotation(Part):
    id: int
    turn: int
    text: str
    speaker: str
    supports: bool
    warning: str
    real: bool = False  # Then `id` is the import's, and `turn` counts its answers.


@dataclass(frozen=True)
class Bullets(Part):
    rows: Sequence[str]


@dataclass(frozen=True)
class Bar(Part):
    agree: int
    disagree: int
    all: int

    def __str__(self) -> str:
        """A mark for each person, or for each equal share of many."""
        marks = min(self.all, MOST_DOTS)
        agree, disagree = (round(n * marks / self.all) or min(n, 1) for n in self.sides)
        return (AGREES * agree + DISAGREES * disagree).ljust(marks, "·")

    @property
    def sides(self) -> tuple[int, int]:
        return self.agree, self.disagree


@dataclass(frozen=True)
class Table(Part):
    header: Sequence[str]
    widths: Sequence[float]  # In proportion.
    rows: Sequence[Sequence[str | Bar]]
    centred_from: int = 99  # The first column of marks or counts.


@dataclass(frozen=True)
class Curve(Part):
    across: str
    lines: Mapping[str, Sequence[tuple[float, float]]]  # They share their first coordinates.
    caption: str


@dataclass(frozen=True)
class Node:
    number: int
    name: str
    x: float
    y: float
    day: int | None  # When they heard.
    teller: int | None


@dataclass(frozen=True)
class Network(Part):
    """A page steps through its days. On paper, it is the last."""

    id: str
    people: Sequence[Node]
    ties: Sequence[tuple[int, int, int]]  # Two people's numbers, and the day.
    days: Sequence[str]
    caption: str


def coloured(cell: str | Bar) -> list[tuple[str, str | None]]:
    """A cell's text in runs, with the colour of each run of marks."""
    if isinstance(cell, str) and cell not in (AGREES, DISAGREES):
        return [(cell, None)]
    colours = {AGREES: GREEN, DISAGREES: AMBER}
    return [("".join(run), colours.get(mark, SOFT)) for mark, run in groupby(str(cell))]


Picture = Curve | Network
Block = Paragraph | Quotation | Bullets | Table | Picture


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    level: int = 1
    finding: int | None = None

    def abridged(self, most: int, say: Phrases) -> "Section":
        """For a page or a deck, where a list of a thousand would bury the rest."""
        blocks: list[Block] = []
        for block in self.blocks:
            if isinstance(block, Table | Bullets) and (rest := len(block.rows) - most) > 0:
                note = Paragraph(say("abridged", number=rest), style="soft")
                blocks += [replace(block, rows=block.rows[:most]), note]  # type: ignore[arg-type]
            else:
                blocks.append(block)
        return replace(self, blocks=blocks)
