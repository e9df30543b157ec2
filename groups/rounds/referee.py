"""An arbiter that is a model. It rules on free-form actions, and can only choose within bounds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, create_model

from groups.rounds.state import Act, Arbiter, State, in_words
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template
from inference.text import FilledText, Text
from interviews.scenario import RefereeSpec, ScenarioSpec, ends


class Legality(BaseModel):
    reason: Text
    ruling: Literal["allowed", "refused"]


LEGAL = Template("groups", "legal", Role.ANALYST, Legality, max_tokens=150, prose=True)
RULE = Template("groups", "rule", Role.ANALYST, BaseModel, max_tokens=800, prose=True)


class Dial(NamedTuple):
    """A value that the referee may move."""

    label: str
    values: dict[str, float]  # The part of the state that holds it.
    name: str


class Referee(Arbiter):
    def __init__(self, spec: ScenarioSpec, llm: LLM, referee: RefereeSpec) -> None:
        super().__init__(spec, llm)
        self.referee = referee

    def seen_by(self, seat: int, state: State) -> list[str]:
        """All is public, or the account of each round would give it away."""
        others = [
            f"{participant.name} has: {in_words(held)}."
            for n, (participant, held) in enumerate(
                zip(self.spec.participants, state.holds, strict=True)
            )
            if held and n != seat
        ]
        return super().seen_by(seat, state) + others

    def refusal(self, seat: int, act: Act, state: State, step: str) -> str:
        participant = self.spec.participants[seat]
        prompt = LEGAL.fill(
            spec=self.spec,
            name=participant.name,
            allowed=self.spec.actions_of(participant),
            held=in_words(state.holds[seat]),
            act=act,
        )
        verdict = self.llm.ask(prompt, f"{step}/legal")
        return "" if verdict.ruling == "allowed" else verdict.reason or "It breaks the rules."

    def settle(self, acts: dict[int, Act], state: State, step: str) -> str:
        if not acts:
            return ""
        dials = {f"change_{n}": dial for n, dial in enumerate(self._dials(state), 1)}
        fields: dict[str, Any] = {key: Literal[*self._turns(dial)] for key, dial in dials.items()}
        reply = create_model("Ruling", outcome=FilledText, **fields)
        moves = [(self.spec.participants[seat].name, act) for seat, act in acts.items()]
        prompt = replace(RULE, reply=reply).fill(spec=self.spec, moves=moves, dials=dials)
        ruling = self.llm.ask(prompt, f"{step}/rule").model_dump()
        for key, (_, values, name) in dials.items():
            values[name] += ruling[key]
        return f"{self._as_seen(acts)} {ruling['outcome']}"

    def _dials(self, state: State) -> Iterator[Dial]:
        owners = ["", *(participant.name for participant in self.spec.participants)]
        for owner, values in zip(owners, [state.shared, *state.holds], strict=True):
            for name in filter(self.referee.bounds.__contains__, values):
                yield Dial(f"{name} of {owner}" if owner else name, values, name)

    def _turns(self, dial: Dial) -> list[int]:
        """The changes that keep it within its bounds, the smallest first."""
        (low, high), step = ends(self.referee.bounds[dial.name]), self.referee.step
        changes = sorted(range(-step, step + 1), key=abs)
        return [change for change in changes if low <= dial.values[dial.name] + change <= high]
