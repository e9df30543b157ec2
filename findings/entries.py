"""The rows of a document: its people, and all that they said and lived.

A twin's story and first memories are a real person's own words. Only the comparison quotes those.
"""

from datetime import date

from pydantic import BaseModel

from interviews.models import Flag
from personas.models import Memory, Persona
from surveys.records import Record


class PersonEntry(BaseModel):
    id: int
    name: str
    stance: str
    attributes: dict[str, str]
    segments: dict[str, str]
    facts: str
    story: str
    origin: str
    grounds: str
    source: str

    @classmethod
    def of(cls, person: Persona) -> "PersonEntry":
        return cls(
            id=person.pk,
            name=str(person),
            stance=person.stance,
            attributes=person.known,
            segments=person.segments,
            facts=person.facts,
            story="" if person.origin == Persona.Origin.TWIN else person.story,
            origin=person.origin,
            grounds=person.grounds,
            source=person.source,
        )


class WaveEntry(BaseModel):
    number: int
    date: date


class FlagEntry(BaseModel):
    kind: str
    reason: str
    earlier: str | None

    @classmethod
    def of(cls, flag: Flag) -> "FlagEntry":
        earlier = flag.earlier
        quoted = earlier.text if earlier and earlier.kind != Memory.Kind.REAL else None
        return cls(kind=flag.kind, reason=flag.reason, earlier=quoted)


class Coding(BaseModel):
    finding: int
    supports: bool
    start: int
    end: int


class TurnEntry(BaseModel):
    id: int
    wave: int
    person: int
    room: int | None  # Its number in the wave.
    kind: str
    lead_in: str
    shows_concept: bool
    question: str
    answer: str
    checked: bool
    flags: list[FlagEntry]
    themes: list[Coding]


class ResponseEntry(BaseModel):
    wave: int
    person: int
    question: str
    concept: str
    price: str
    shown: list[str]
    answer: str | None
    reason: str
    chances: dict[str, float]

    @classmethod
    def of(cls, record: Record) -> "ResponseEntry":
        given, question = record.given, record.question
        return cls(
            **{
                name: getattr(record, name)
                for name in ("wave", "person", "concept", "price", "shown")
            },
            question=question.ask,
            answer=record.answer or None,
            reason=given.reason if given else "",
            chances=dict(zip(question.options, given.chances if given else [], strict=False)),
        )


class LivedEntry(BaseModel):
    person: int
    date: date
    text: str


class MeetingEntry(BaseModel):
    wave: int
    day: int
    people: tuple[int, int]
    said: tuple[str, str]
