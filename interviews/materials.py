"""What is kept of each kind of file: only what a model may see."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import BaseModel, Field

from inference.catalog import Model
from inference.text import Text

ONLY_PICTURES = "It was given only as a picture."  # For a concept with no words.


class Material(BaseModel):
    kind: ClassVar[str]
    file: Text
    removed: dict[str, int] = {}  # How many names, phone numbers and so on.
    keep: list[Text] = []
    names: list[str] = Field([], exclude=True)  # The real ones: for a preview, and never stored.

    @property
    def entry(self) -> dict[str, Any]:
        """As a study file would name it."""
        return {"file": self.file} | ({"keep": self.keep} if self.keep else {})

    @property
    def identity(self) -> object:
        """What makes two imports the same one."""
        return self.model_dump()

    @property
    def shapes_the_panel(self) -> bool:
        return True

    @property
    def summary(self) -> str:
        raise NotImplementedError

    def describe(self, model_by_role: Mapping[str, str]) -> str:
        """What is kept, what was taken out, and who will be sent it."""
        places = sorted({Model.parse(model).destination for model in model_by_role.values()})
        gone = ", ".join(f"{what} ({number:,})" for what, number in self.removed.items())
        replaced = f" Taken out: {gone}." if gone else ""
        return f"{self.summary}.{replaced} It goes to {' and '.join(places)}."

    def texts(self) -> Iterator[tuple[str, str]]:
        """All that may be sent, each with a label."""
        return iter(())


class CustomerList(Material):
    kind = "people"
    use: Literal["people", "mix"]
    sheet: Text
    columns: list[Text]
    rows: list[list[Text]]  # A sample, if there are more than a study can hold.
    total: int
    withheld: dict[Text, str]  # The other columns, and why.

    @property
    def as_people(self) -> bool:
        return self.use == "people"

    @property
    def entry(self) -> dict[str, Any]:
        sheet = {"sheet": self.sheet} if self.sheet else {}
        return super().entry | sheet | {"use": self.use, "columns": self.columns}

    @property
    def summary(self) -> str:
        use = "each a person with no real name" if self.as_people else "as the mix to cast from"
        return f"{counted(self.total, 'row')} of {counted(len(self.columns), 'column')}, {use}"

    def records(self) -> list[dict[str, str]]:
        return _records(self.columns, self.rows)

    def texts(self) -> Iterator[tuple[str, str]]:
        return _as_facts(self.records())


class RealAnswer(NamedTuple):
    question: Text
    answer: Text  # A line for each part that is remembered on its own.


class RealInterview(Material):
    kind = "transcript"
    participant: str  # Their number among the speakers, since their name is not kept.
    pseudonym: str
    twin: bool
    findings: bool
    answers: list[RealAnswer]

    @property
    def entry(self) -> dict[str, Any]:
        return super().entry | self.model_dump(include={"participant", "twin", "findings"})

    @property
    def identity(self) -> object:
        return self.answers

    @property
    def shapes_the_panel(self) -> bool:
        return self.twin

    @property
    def summary(self) -> str:
        uses = compress(["a twin", "the findings"], [self.twin, self.findings])
        said = counted(len(self.answers), "answer")
        return f"{said} under the pseudonym {self.pseudonym}, for {' and '.join(uses)}"

    def texts(self) -> Iterator[tuple[str, str]]:
        return iter(self.answers)


class Passages(Material):
    kind = "document"
    source: Text  # The file's name, without anybody's.
    passages: list[Text]
    too_short: int = 0  # Lines that were passed over.

    @property
    def summary(self) -> str:
        kept = counted(len(self.passages), "passage")
        if self.too_short:
            kept += f", without {counted(self.too_short, 'line')} too short to use"
        return f"{kept}. Each person who is cast is dealt one"

    def texts(self) -> Iterator[tuple[str, str]]:
        return ((f"Passage {n:,}", text) for n, text in enumerate(self.passages, 1))


class Pictures(Material):
    kind = "pictures"
    jpegs: list[str]  # In base64.

    @property
    def shapes_the_panel(self) -> bool:
        return False

    @property
    def summary(self) -> str:
        return f"{counted(len(self.jpegs), 'picture')} of the concept"


class RealSurvey(Material):
    kind = "survey"
    known: list[Text]
    hidden: list[Text]
    rows: list[list[Text]]  # The known columns, and then the hidden.

    @property
    def summary(self) -> str:
        hidden = counted(len(self.hidden), "question")
        rows = counted(len(self.rows), "row")
        parts = f"{rows}, with {', '.join(self.known)} known and {hidden} hidden"
        return f"{parts}. Their options are sent, and never who chose which"

    def records(self) -> list[dict[str, str]]:
        return _records(self.known + self.hidden, self.rows)

    def texts(self) -> Iterator[tuple[str, str]]:
        for column, question in enumerate(self.hidden, len(self.known)):
            yield question, " / ".join(sorted({row[column] for row in self.rows} - {""}))
        yield from _as_facts(_records(self.known, self.rows))


KINDS = {kind.kind: kind for kind in (CustomerList, RealSurvey, RealInterview, Passages, Pictures)}


def with_materials(
    given: dict[str, Any],
    materials: Sequence[Material],
    as_value: Callable[[Material], object] = lambda material: material,
) -> dict[str, Any]:
    """A study's other keys, with each material under the key for its kind."""
    of = {kind: [as_value(m) for m in materials if m.kind == kind] for kind in KINDS}
    keys = {
        "people_from": next(iter(of[CustomerList.kind]), None),
        "transcripts": of[RealInterview.kind],
        "documents": of[Passages.kind],
        "concept": (images := of[Pictures.kind]) and {"text": given["concept"], "images": images},
    }
    return given | {key: value for key, value in keys.items() if value}


def _records(columns: list[str], rows: list[list[str]]) -> list[dict[str, str]]:
    return [{name: cell for name, cell in zip(columns, row, strict=False) if cell} for row in rows]


def _as_facts(records: list[dict[str, str]]) -> Iterator[tuple[str, str]]:
    for number, facts in enumerate(records, 1):
        yield f"Row {number:,}", "; ".join(f"{name}: {value}" for name, value in facts.items())


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"
