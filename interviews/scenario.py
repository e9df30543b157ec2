"""A scenario as a researcher writes it: who takes part, what they may do, and who rules on it."""

import re
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from interviews.fields import Names, OneOrMore, Percent, Required, Section, Typed, problem
from interviews.questionnaire import RANGE

MOST_PARTICIPANTS, MOST_ROUNDS, MOST_REPEATS, MOST_RULED_ON = 50, 100, 100, 40
ARBITERS = ("payoffs", "market", "referee")
TRADES = ["buy", "sell", "hold"]
ANY, POINTS = "any", "points"
NUMBER = re.compile(r"\d{1,9}(?:\.\d+)?")

Number = Annotated[float, Field(ge=-1e9, le=1e9)]
Few = Annotated[Names, Field(max_length=20)]


def terms(payoff: str) -> Iterator[tuple[int, str]]:
    """The signs and parts of a sum, such as `worth - price`."""
    payoff = re.sub("[–−]", "-", payoff)  # As a word processor leaves a minus.
    _, *parts = re.split(r"([+-])", payoff if payoff[0] in "+-" else f"+{payoff}")
    return (
        (int(f"{sign}1"), term.strip()) for sign, term in zip(parts[::2], parts[1::2], strict=True)
    )


def ends(bounds: str) -> tuple[float, float]:
    if not (found := RANGE.fullmatch(bounds)) or float(found[1]) >= float(found[2]):
        raise ValueError("must be a range from low to high, such as `0 to 10`")
    return float(found[1]), float(found[2])


class Participant(Section):
    name: Required
    about: Required
    goal: Required
    attributes: dict[Required, Required] = {}
    holds: dict[Required, Number] = Field({}, max_length=10)
    actions: Few = []
    examples: Few = []
    model: Typed = ""

    @property
    def role(self) -> str:
        """What their own model is listed under, among the study's."""
        return f"playing {self.name}"

    @property
    def story(self) -> str:
        return f"{self.about}\nYour private goal, which nobody else knows: {self.goal}"


class MarketSpec(Section):
    good: Required
    price: Annotated[Number, Field(ge=0.01)]
    moves: Percent = 5  # For each unit more that is bought than sold.


class RefereeSpec(Section):
    rules: Required
    bounds: dict[Required, Annotated[Required, AfterValidator(lambda b: ends(b) and b)]]
    step: Annotated[int, Field(ge=1, le=20)] = 3  # The most that a value may move in a round.


Row = Annotated[
    dict[Required, Required],
    BeforeValidator(lambda row: row if isinstance(row, dict) else {ANY: row}),
]


class ScenarioSpec(Section):
    situation: Required
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    repeats: Annotated[int, Field(ge=1, le=MOST_REPEATS)] = 1
    talk: bool = False
    actions: Few = []
    final: Few = []  # Whoever takes one of these actions leaves.
    state: dict[Required, Annotated[list[Number], OneOrMore]] = Field({}, max_length=10)
    participants: list[Participant] = Field(min_length=1, max_length=MOST_PARTICIPANTS)
    payoffs: dict[Required, Row] = {}
    market: MarketSpec | None = None
    referee: RefereeSpec | None = None

    def actions_of(self, participant: Participant) -> list[str]:
        return participant.actions or self.actions or (TRADES if self.market else [])

    @property
    def prompted_texts(self) -> list[str]:
        rules = [self.situation, self.referee.rules if self.referee else "", repr(self.payoffs)]
        lists = (" ".join(self.actions_of(p) + p.examples) for p in self.participants)
        return [*rules, *lists, *(participant.story for participant in self.participants)]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if sum(bool(getattr(self, name)) for name in ARBITERS) != 1:
            raise problem(f"needs exactly one of {', '.join(ARBITERS)}")
        for name, values in self.state.items():
            if len(values) not in (1, self.rounds):
                raise problem(
                    f"needs one value, or one for each of {self.rounds} rounds", "state", name
                )
        names = [participant.name.casefold() for participant in self.participants]
        for n, participant in enumerate(self.participants):
            if names[n] in names[:n]:
                raise problem("is there twice", "participants", n, "name")
            if twice := participant.holds.keys() & self.state:
                raise problem("is in `state` too", "participants", n, "holds", twice.pop())
            if not self.referee and not self.actions_of(participant):
                raise problem("needs `actions`, here or for all", "participants", n)
        known = {action for p in self.participants for action in self.actions_of(p)}
        for n, action in enumerate(self.final):
            if self.referee or action not in known:
                raise problem("must be an action in `payoffs` or a `market`", "final", n)
        for n, participant in enumerate(self.participants):
            if self.market:
                self._check_trader(n, participant)
            elif self.payoffs:
                self._check_payoffs(participant, known)
        if self.referee:
            self._check_bounds(self.referee)
        return self

    def _check_trader(self, n: int, trader: Participant) -> None:
        if "price" in self.state:
            raise problem("is set by the market", "state", "price")
        if strange := set(self.actions_of(trader)) - set(TRADES):
            raise problem(f"can only buy, sell or hold, not “{min(strange)}”", "participants", n)
        held = trader.holds
        if held.keys() != {"money", "stock"} or min(held.values()) < 0 or held["stock"] % 1:
            cause = "needs `money` and a whole `stock`, neither below 0, and nothing else"
            raise problem(cause, "participants", n, "holds")

    def _check_payoffs(self, player: Participant, known: set[str]) -> None:
        for action, row in self.payoffs.items():
            if strange := {action, *row.keys() - {ANY}} - known:
                raise problem(f"has “{min(strange)}”, which is nobody's action", "payoffs", action)
            if ANY in row and len(row) > 1:
                raise problem(f"cannot have `{ANY}` beside other actions", "payoffs", action)
        theirs = {a for p in self.participants if p is not player for a in self.actions_of(p)}
        for action in self.actions_of(player):
            if not (row := self.payoffs.get(action, {})):
                raise problem(f"has no row for “{action}”", "payoffs")
            if ANY not in row and (missing := theirs - row.keys()):
                raise problem(f"has no payoff against “{min(missing)}”", "payoffs", action)
            for _, term in (term for payoff in row.values() for term in terms(payoff)):
                if not (NUMBER.fullmatch(term) or term in self.state or term in player.holds):
                    cause = f"has “{term}”, which is no number, and not in `state` or held by"
                    raise problem(f"{cause} {player.name}", "payoffs", action)

    def _check_bounds(self, referee: RefereeSpec) -> None:
        starts = [(name, value) for name, values in self.state.items() for value in values]
        starts += [held for participant in self.participants for held in participant.holds.items()]
        ruled = [(name, value) for name, value in starts if name in referee.bounds]
        if not 0 < len(ruled) <= MOST_RULED_ON:
            raise problem(f"must cover 1 to {MOST_RULED_ON} values", "referee", "bounds")
        for name, bounds in referee.bounds.items():
            low, high = ends(bounds)
            values = [value for held, value in ruled if held == name]
            if not values or len(self.state.get(name, [])) > 1:
                cause = "needs one starting value, in `state` or in somebody's `holds`"
                raise problem(cause, "referee", "bounds", name)
            if not low <= min(values) <= max(values) <= high:
                raise problem("leaves out its starting value", "referee", "bounds", name)
            if any(value - 1 < low and value + 1 > high for value in values):
                raise problem("is too narrow for a whole step", "referee", "bounds", name)
