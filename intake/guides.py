"""A discussion guide: its sections, its questions, and the probes nested under them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from intake import guide_signs as signs
from intake.files import LONGEST_FIELD, MOST_QUESTIONS, File, LeftOut
from intake.formats import DOCUMENTS, read_parts
from intake.layout import ENDED, STEP, Grid, Line, Part, cell_text, unwrapped
from intake.slots import shows_only, slots
from intake.speakers import find_labels
from intake.vetting import vet

MOST_LINES, LONGEST_TITLE = 20 * MOST_QUESTIONS, 6  # The title is in words.
UNNESTING = ("", "number")  # Markers that nest only by their indent.
COLUMNS = {  # By a table's header. Any other column holds notes.
    "probes": re.compile(r"(?i)probe|probing|prompt|follow"),
    "questions": re.compile(r"(?i)^(?!research).*(?:question|^ask|script)"),
    "sections": re.compile(r"(?i)section|topic|theme"),
}


@dataclass
class GuideQuestion:
    ask: str
    section: str
    probes: list[str] = field(default_factory=list)


class Guide(NamedTuple):
    questions: list[GuideQuestion]
    left_out: list[LeftOut]

    @property
    def slots(self) -> list[str]:
        return slots(text for q in self.questions for text in (q.ask, *q.probes))


def read_guide(file: File) -> Guide:
    vet(file, "a guide", DOCUMENTS)
    lines = list(_flattened(read_parts(file)))
    if any(len(line.text) > LONGEST_FIELD for line in lines):
        file.refuse(f"a paragraph is over the limit of {LONGEST_FIELD:,} characters")
    if _is_a_dialogue([line.text for line in lines[:MOST_LINES]]):
        file.refuse("this looks like a transcript, and not a guide")
    guide, mark = Guide([], []), ""
    for title, its_lines in _sections(lines[:MOST_LINES]):
        (section := Section(title, its_lines, guide, mark)).read()
        mark = section.mark
    if mark:
        file.refuse(f"no question follows {mark}. Put it on the line of the one that shows it")
    if len(guide.questions) > MOST_QUESTIONS or len(lines) > MOST_LINES:
        file.refuse(f"a guide may have {MOST_QUESTIONS} questions and {MOST_LINES:,} lines at most")
    if not guide.questions:
        file.refuse("no question was found in it. End each with a question mark")
    return guide


class Section:
    def __init__(self, title: str, lines: list[Line], guide: Guide, mark: str) -> None:
        self.title, self.guide, self.lines = title, guide, lines
        self.asking = {
            (x.indent, x.marker) for x in lines if x.marker and signs.is_a_question(x.text)
        }
        self.plans = signs.PLANNING.match(title)
        self.mark = mark  # A `[show concept]` that waits for the next question.
        self.parent: Line | None = None  # What the next line may be nested under.
        self.probing = False  # Whether “Probes:” has opened a list under it.

    def read(self) -> None:
        asked = len(self.guide.questions)
        heading = len(self.guide.left_out)
        for line in self.lines:
            for text in filter(None, signs.INLINE_PROBE.split(line.text)):
                self._read(line._replace(text=text))
        if self.title and len(self.guide.questions) == asked:
            self.guide.left_out.insert(heading, LeftOut("A heading", self.title))

    def _read(self, line: Line) -> None:
        if shows_only(line.text):
            self.mark = line.text
            return
        label = signs.PROBE.match(line.text) if self.guide.questions else None
        text, notes = signs.without_notes(line.text[label.end() if label else 0 :])
        nested = bool(label) or self._is_nested(line)
        if why := self._objection(line, text, nested):
            self.guide.left_out.append(LeftOut(why, line.text))
            self.probing = self.probing or bool(label)
            if not nested and not notes and why != "A note":
                self.parent = None
            return
        self.guide.left_out.extend(LeftOut("An aside", note) for note in notes)
        if not nested:
            self.parent, self.probing = line, False
            self.guide.questions.append(GuideQuestion(f"{text} {self.mark}".strip(), self.title))
            self.mark = ""
        elif signs.SETS_A_SCENE.fullmatch((last := self.guide.questions[-1]).ask) and not label:
            last.ask += f" {text}"  # Alone, “Imagine that…” asks nothing.
        else:
            last.probes.append(text)

    def _is_nested(self, line: Line) -> bool:
        if not (parent := self.parent) or line.indent < parent.indent:
            return False
        if line.indent > parent.indent + 1 or signs.DEPENDS.match(line.text):
            return True
        return line.marker != parent.marker and (self.probing or line.marker not in UNNESTING)

    def _objection(self, line: Line, text: str, nested: bool) -> str:
        is_a_note = signs.NOTE.match(text) and not signs.BIDS.match(text)
        if line.marker == "note" or not any(map(str.isalpha, text)) or is_a_note:
            return "A note"
        if signs.FOR_THE_TEAM.match(self.title) or (self.plans and not signs.YOU.search(text)):
            return "Planning"
        in_script = signs.OPENING.search(self.title) and signs.SCRIPT.search(text)
        if (in_script or signs.HOUSEKEEPING.search(text)) and not signs.OPEN.match(text):
            return "Welcome, consent or housekeeping"
        if signs.THANKS.match(text + "."):
            return "Thanks"
        among_questions = (line.indent, line.marker) in self.asking and not text.endswith(":")
        in_list = among_questions and " " in text and not signs.SCRIPT.search(text)
        return "" if nested or in_list or signs.is_a_question(text) else "Not a question"


def _is_a_dialogue(lines: list[str]) -> bool:
    labels = find_labels([line for line in lines if not signs.PROBE.match(line)])
    turns = Counter(label.name for label in labels.values()).most_common(2)
    return len(turns) == 2 and turns[1][1] > max(3, len(lines) / 10)


def _sections(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    title, section = "", list[Line]()
    items = set(_among_questions(lines))
    for line in lines:
        if _is_a_title(line) and line not in items:
            yield title, section
            title, section = line.text.rstrip(":"), []
        else:
            section.append(line)
    yield title, section


def _among_questions(lines: list[Line]) -> Iterator[Line]:
    """As “2. Biggest frustration” is, between two numbered questions."""
    numbered = [line for line in lines if line.marker == "number" and not line.indent]
    for before, line, after in zip(numbered, numbered[1:], numbered[2:], strict=False):
        between = signs.is_a_question(before.text) and signs.is_a_question(after.text)
        if between and " " in line.text and not line.heading:
            yield line


def _is_a_title(line: Line) -> bool:
    text = line.text
    if "?" in text or line.marker == "note" or signs.PROBE.match(text):
        return False
    if line.heading or (
        signs.TIMED.search(text) and not ENDED.search(text.split("(")[0].strip(" :"))
    ):
        return line.heading or not signs.is_a_question(text)
    short = len(text.split()) <= LONGEST_TITLE and not ENDED.search(text.rstrip(":"))
    plain = not line.indent and line.marker in ("", "number") and text[:1].isupper()
    return (
        short
        and plain
        and not signs.is_a_question(text)
        and not signs.NOTE.match(text)
        and text != "OR"
    )


def _flattened(parts: Iterable[Part]) -> Iterator[Line]:
    for are_lines, run in groupby(parts, lambda part: isinstance(part, Line)):
        if are_lines:
            yield from unwrapped(part for part in run if isinstance(part, Line))
        else:
            yield from (line for part in run if isinstance(part, Grid) for line in _in_table(part))


def _in_table(table: Grid) -> Iterator[Line]:
    header = [cell_text(cell) for row in table.rows[:1] for cell in row]
    roles = [next((r for r, p in COLUMNS.items() if p.search(name)), "notes") for name in header]
    if headed := "questions" in roles and not any(map(signs.is_a_question, header)):
        yield Line(" | ".join(header), marker="note")
    for row in table.rows[1:] if headed else table.rows:
        cells = [list(unwrapped(cell)) for cell in row]
        own = roles if headed and len(row) == len(roles) else _roles_in(cells)
        for role in ("sections", "questions", "probes", "notes"):
            for line in (x for cell, r in zip(cells, own, strict=True) if r == role for x in cell):
                if any(map(str.isalpha, line.text[1:])):  # Not a row's number.
                    yield _as(role, line)


def _roles_in(cells: list[list[Line]]) -> list[str]:
    """With no header, the first cell that asks is the question, and later ones are its probes."""
    asking = [signs.is_a_question(cell_text(cell)) for cell in cells]
    if not any(asking):
        return ["questions" if sum(map(bool, cells)) == 1 else "notes"] * len(cells)
    later = ("probes" if asks else "notes" for asks in asking[asking.index(True) + 1 :])
    return ["sections"] * asking.index(True) + ["questions", *later]


def _as(role: str, line: Line) -> Line:
    match role:
        case "sections":
            return Line(line.text, heading=True)
        case "probes":
            return line._replace(indent=line.indent + 4 * STEP)
        case "notes":
            return Line(line.text, marker="note")
    return line
