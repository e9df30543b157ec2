"""A study and its newest report as plain values. Every export format is made from this."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from findings.analysis import Fieldwork
from findings.counts import Counted, count_findings
from findings.wording import wording_of
from interviews.models import Study, Turn


class PersonEntry(BaseModel):
    id: int
    name: str
    stance: str
    facts: str
    story: str


class WaveEntry(BaseModel):
    number: int
    date: date


class FlagEntry(BaseModel):
    kind: str
    reason: str
    earlier: str | None


class TurnEntry(BaseModel):
    id: int
    wave: int
    person: int
    kind: str
    lead_in: str
    shows_concept: bool
    question: str
    answer: str
    checked: bool
    flags: list[FlagEntry]


class Document(BaseModel):
    format: Literal[1] = 1
    study: int
    title: str
    status: str
    notice: str
    goal: str
    audience: str
    concept: str
    language: str
    models: dict[str, str]
    cost: float
    people: list[PersonEntry]
    waves: list[WaveEntry]
    turns: list[TurnEntry]
    fieldwork: Fieldwork | None  # None until there is a report.
    out_of_date: bool
    findings: list[Counted]


def document(study: Study) -> Document:
    report = study.reports.last()
    turns = study.turns.select_related("interview__wave")
    fieldwork = Fieldwork(**report.fieldwork) if report else None
    return Document(
        study=study.pk,
        title=study.title,
        status=study.status,
        notice=wording_of(fieldwork)("notice"),
        goal=study.goal,
        audience=study.panel.audience,
        concept=study.concept,
        language=study.language,
        models=study.model_by_role,
        cost=float(study.account.spent()),
        people=[
            PersonEntry(id=p.pk, name=str(p), stance=p.stance, facts=p.facts, story=p.story)
            for p in study.panel.people.all()
        ],
        waves=[WaveEntry(number=wave.number, date=wave.date.date()) for wave in study.waves.all()],
        turns=[_entry(turn) for turn in turns.prefetch_related("flags__earlier")],
        fieldwork=fieldwork,
        out_of_date=bool(report and report.revision != study.revision),
        findings=count_findings(report) if report else [],
    )


def _entry(turn: Turn) -> TurnEntry:
    return TurnEntry(
        id=turn.pk,
        wave=turn.interview.wave.number,
        person=turn.interview.persona_id,
        kind=turn.kind,
        lead_in=turn.lead_in,
        shows_concept=turn.shows_concept,
        question=turn.question,
        answer=turn.answer,
        checked=turn.checked,
        flags=[
            FlagEntry(kind=f.kind, reason=f.reason, earlier=f.earlier.text if f.earlier else None)
            for f in turn.open_flags
        ],
    )
