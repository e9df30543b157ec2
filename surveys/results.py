"""A survey's results as plain values, which a report keeps."""

from pydantic import BaseModel

Interval = tuple[float, float] | None

FEWEST_FOR_A_VERDICT = 5  # People. Fewer may all agree by chance, and leave an interval no width.


class Figure(BaseModel):
    label: str
    value: float  # People expected to pick it, a mean or a price.
    interval: Interval
    count: int = 0  # People who picked it, put it first, or rated it.
    of: int = 0


class Segment(BaseModel):
    quota: str  # Empty for stance.
    group: str
    people: int
    values: list[float]  # Picks of each figure; or mean places, the mean, or prices.


class Result(BaseModel):
    wave: int
    number: int
    kind: str  # A question's, or `concepts`.
    ask: str
    concept: str = ""
    ideas: dict[str, str] = {}  # The words of the concepts that are compared.
    unit: str = ""
    answered: int = 0
    missing: int = 0
    inconsistent: int = 0
    figures: list[Figure] = []
    mean: Figure | None = None
    winner: str | None = None
    favoured_position: int | None = None
    curves: dict[str, list[tuple[float, float]]] = {}
    segments: list[Segment] = []
    reasons: list[tuple[int, str, str]] = []  # A person, what they answered, and why.
