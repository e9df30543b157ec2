"""The few things that a report is made of. Each format knows only how to draw these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import mul
from typing import Literal

from findings.phrases import Phrases

GREEN, AMBER, INK, SOFT, LINE = "0F6E51", "B86A00", "18211E", "56635E", "D5DCD8"
AGREES, DISAGREES, FLAGGED = "●", "×", "○"
MOST_DOTS, LONGEST_LABEL = 16, 22

Style = Literal["plain", "lead", "count", "soft", "split", "warning", "question"]


@dataclass(frozen=True)
class Part:
    kind: str = field(init=False)  # For templates, which cannot match on a class.
    minor: bool = field(default=False, kw_only=True)  # A deck keeps it in the speaker's notes.

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", type(self).__name__.lower())


@dataclass(frozen=True)
class Paragraph(Part):
    text: str
    label: str = ""  # In bold, before the text.
    aside: str = ""  # Muted, after it.
    style: Style = "plain"
    turn: int | None = None  # Where quotes of that turn lead.


@dataclass(frozen=True)
class Quotation(Part):
    text: str
    speaker: str
    supports: bool
    turn: int
    id: int = 0  # The quote's, if it is a finding's.
    warning: str = ""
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
        counts = (*self.sides, self.all - sum(self.sides))
        shares = [round(n * marks / self.all) or min(n, 1) for n in counts]  # Nobody rounds away.
        shares[shares.index(max(shares))] += marks - sum(shares)
        return "".join(map(mul, (AGREES, DISAGREES, "·"), shares))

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
    about: str

    @property
    def legend(self) -> list[str]:
        """The lines' names, or else their numbers."""
        if all(map(drawable, self.lines)):
            return list(self.lines)
        return [str(number) for number in range(1, len(self.lines) + 1)]

    @property
    def caption(self) -> str:
        if len(self.lines) == 1 or self.legend == list(self.lines):
            return self.about
        return self.about + "".join(f" {n}: {name}." for n, name in enumerate(self.lines, 1))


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


def drawable(label: str) -> bool:
    """A chart has little room, and may have no font beyond Latin, Greek and Cyrillic."""
    return len(label) <= LONGEST_LABEL and all(letter <= "\u04ff" for letter in label)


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
                note = Paragraph(say("abridged", number=rest), style="soft", minor=block.minor)
                blocks += [replace(block, rows=block.rows[:most]), note]  # type: ignore[arg-type]
            else:
                blocks.append(block)
        return replace(self, blocks=blocks)
