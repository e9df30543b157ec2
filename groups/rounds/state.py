"""What a scenario keeps track of, and what an arbiter must do with it."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from pydantic import BaseModel

from inference.llm import LLM
from interviews.scenario import ScenarioSpec


class State(BaseModel):
    shared: dict[str, float]
    holds: list[dict[str, float]]  # By seat.
    left: list[int] = []


class Act(NamedTuple):
    action: str
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.action} {self.amount or ''}".strip()


def in_words(values: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:,.12g}" for name, value in values.items())


class Arbiter(ABC):
    """It is never shown a goal, a reason or a memory."""

    def __init__(self, spec: ScenarioSpec, llm: LLM) -> None:
        self.spec, self.llm = spec, llm

    def start(self) -> State:
        shared = {name: values[0] for name, values in self.spec.state.items()}
        return State(shared=shared, holds=[dict(p.holds) for p in self.spec.participants])

    def seen_by(self, seat: int, state: State) -> list[str]:
        """What a participant knows of the state. The others' holdings are their own affair."""
        known = {"Now": state.shared, "You have": state.holds[seat]}
        return [f"{label}: {in_words(values)}." for label, values in known.items() if values]

    def refusal(self, seat: int, act: Act, state: State, step: str) -> str:
        """Why an act is illegal, or nothing."""
        allowed = self.spec.actions_of(self.spec.participants[seat])
        return "" if act.action in allowed else f"Choose one of: {', '.join(allowed)}."

    @abstractmethod
    def settle(self, acts: dict[int, Act], state: State, step: str) -> str:
        """Changes the state, and gives what everybody is told."""

    def _as_seen(self, acts: dict[int, Act]) -> str:
        names = [participant.name for participant in self.spec.participants]
        return " ".join(f"{names[seat]}: {str(act).rstrip('.')}." for seat, act in acts.items())
