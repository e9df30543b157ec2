"""What came of the rooms and of the weeks between, as plain values, which a report keeps."""

from pydantic import BaseModel


class Words(BaseModel):
    turn: int
    person: int
    text: str
    sound: bool


class Shift(BaseModel):
    person: int
    before: int
    after: int
    reason: Words
    flagged: bool  # One of their two views is, so they are not counted.
    swayed_by: Words | None


class Group(BaseModel):
    wave: int
    number: int
    ask: str
    scale: list[str]
    shifts: list[Shift]

    @property
    def counted(self) -> list[Shift]:
        return [shift for shift in self.shifts if not shift.flagged]

    @property
    def moved(self) -> list[Shift]:
        return [shift for shift in self.counted if shift.before != shift.after]


class Heard(BaseModel):
    person: int
    day: int
    teller: int | None
    came: bool | None
    reason: str


class Spread(BaseModel):
    wave: int
    news: str
    invitation: str
    people: int
    hearings: list[Heard]  # In the order in which they heard.
    knew: list[int]  # By the end of each day, from day 0.
    density: list[float]  # Likewise: the share of all pairs that have a tie.
    meetings: int
    lost: int  # Meetings for which the model failed.
    asked: int
    claims: int
    invented: int
    places: dict[int, tuple[float, float]]  # Of those who are drawn, from -1 to 1.
    ties: list[tuple[int, int, int]]  # Among those, with the day on which each formed.


class PlayerRecord(BaseModel):
    """One participant's moves, over all runs."""

    name: str
    goal: str
    model: str
    moves: int
    judged: int
    against_goal: int
    refused: int
    no_move: int
    left: list[tuple[int, str, int]]  # A round, a final action, and in how many runs.


class Rounds(BaseModel):
    situation: str
    scripted: dict[str, list[float]]  # The values that the researcher set for each round.
    runs: int
    planned: int
    series: dict[str, dict[str, list[float]]]  # By value, then holder: its mean after each round.
    ends: dict[str, dict[str, tuple[float, float]]]  # The least and most that it ended at.
    actions: dict[str, list[int]]  # How often each was taken in each round.
    outcomes: list[str]  # Of the first run, if a referee wrote them.
    records: list[PlayerRecord]


class Weeks(BaseModel):
    wave: int
    days: int
    lived: bool
    events: list[tuple[str, int]]  # Each, and how many people it was for.


class Company(BaseModel):
    groups: list[Group] = []
    spreads: list[Spread] = []
    rounds: Rounds | None = None
    weeks: list[Weeks] = []
