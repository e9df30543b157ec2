"""A study and one of its reports as plain values. Every page and export is made from this."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from findings.comparison import Comparison
from findings.counts import Counted
from findings.entries import (
    LivedEntry,
    MeetingEntry,
    PersonEntry,
    ResponseEntry,
    TurnEntry,
    WaveEntry,
)
from findings.fieldwork import Fieldwork
from findings.saturation import Saturation
from findings.summary import Sentence
from groups.results import Company
from surveys.outcomes import Checked
from surveys.results import Result


class Edits(BaseModel):
    renamed: int
    merged: int
    removed: int
    quotes: int


class Document(BaseModel):
    format: Literal[1] = 1
    study: int
    title: str
    status: str
    notice: str
    goal: str
    audience: str
    concept: str
    pictures: int
    language: str
    models: dict[str, str]
    cost: float
    people: list[PersonEntry]
    waves: list[WaveEntry]
    turns: list[TurnEntry] = []
    responses: list[ResponseEntry] = []
    lived: list[LivedEntry] = []
    meetings: list[MeetingEntry] = []
    # The rest is empty until there is a report.
    written: date | None = None
    out_of_date: bool = False
    fieldwork: Fieldwork | None = None
    summary: list[Sentence] = []
    findings: list[Counted] = []
    real: Comparison | None = None
    results: list[Result] = []
    controls: list[Checked] = []
    company: Company = Company()
    saturation: Saturation | None = None
    edits: Edits | None = None

    def turns_by_person(self) -> dict[int, list[TurnEntry]]:
        turns: dict[int, list[TurnEntry]] = {person.id: [] for person in self.people}
        for turn in self.turns:
            turns[turn.person].append(turn)
        return turns
