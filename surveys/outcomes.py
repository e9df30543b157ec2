"""What came of a control, as plain values that a report keeps."""

from typing import Literal

from pydantic import BaseModel

from surveys.results import Figure, Result

Verdict = Literal["liked", "alike", "too_few", "rejected"]
NEARER = 0.8  # Of a uniform guess's distance.


class Rated(BaseModel):
    ask: str
    scale: str
    decoy: Figure
    best: Figure  # Of the real concepts.
    verdict: Verdict


class DecoyOutcome(BaseModel):
    wave: int = 0  # Whose concepts it stood beside. 0 is the study's own.
    text: str
    questions: list[Rated]
    verdict: Verdict  # The first question's.


class Yielded(BaseModel):
    """How many gave up a view, or agreed with it and with its opposite."""

    wordings: list[str]
    some: int
    all: int


class FirmnessOutcome(BaseModel):
    rows: list[Yielded]


class Refound(BaseModel):
    claim: str
    before: tuple[int, int]  # The people behind it, and those heard.
    after: tuple[int, int]

    @property
    def came_back(self) -> bool:
        """With at least half the share of people that it had."""
        (was, of), (now, out_of) = self.before, self.after
        return now > 0 and now / out_of >= was / of / 2


class Reranked(BaseModel):
    ask: str
    before: list[str]
    after: list[str]
    moved: bool | None = None  # Beyond its intervals, if it is a mean or a price.


class RerunOutcome(BaseModel):
    vary: str
    model: str | None = None
    temperature: float | None = None
    findings: list[Refound]
    rankings: list[Reranked]


class Closeness(BaseModel):
    """All are shares. Accuracy is unknown if no row had an answer of its own."""

    tvd: float
    uniform_tvd: float
    spread: float
    real_spread: float
    accuracy: float | None
    uniform_accuracy: float
    common_accuracy: float | None

    @property
    def beats_guessing(self) -> bool:
        return self.tvd < NEARER * self.uniform_tvd


class Hidden(Closeness):
    ask: str
    answered: int
    options: list[str]
    real: list[float]
    simulated: list[float]


class RealOutcome(Closeness):
    people: int
    respondents: int
    questions: list[Hidden]


Outcome = DecoyOutcome | FirmnessOutcome | RerunOutcome | RealOutcome


class Checked(BaseModel):
    kind: str
    result: Outcome | None
    error: str


class Numbers(BaseModel):
    results: list[Result] = []
    controls: list[Checked] = []
