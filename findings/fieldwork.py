"""Who was heard for a report, and what was made of their answers."""

from pydantic import BaseModel


class Gap(BaseModel):
    person: int
    wave: int
    cause: str


class Fieldwork(BaseModel):
    heard: list[int]  # The people whose answers were read. Counts are out of these.
    only_surveyed: int = 0  # People.
    gaps: list[Gap]
    waves: int
    answers: int
    unchecked: int
    flagged: int
    flags: dict[str, int]
    quotes_checked: int
    quotes_refused: int
    crowded: bool = False  # Whether the themes took all the room that they had.
    real_heard: list[int] = []  # The imported interviews that were read.
    real_gaps: dict[int, str] = {}
    phrases: dict[str, str] = {}
