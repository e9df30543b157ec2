"""A stretch of somebody's life: planned in broad strokes, then lived on the days that matter.

It takes two calls, and two more for each day with an event, however long the stretch is.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, create_model

from inference.catalog import Role
from inference.prompts import Reply, Template
from inference.text import FilledText, trailing
from personas.answering import Importance, Mind
from personas.memory import new_memory
from personas.models import Memory, Persona

MOST_PLANS, SMALL_MOST_PLANS = 5, 3
EVENT_IMPORTANCE, PLAN_IMPORTANCE = 8, 3
INTENTIONS = "What are you going to do next, and what have you been meaning to do?"


class Plan(BaseModel):
    plans: list[FilledText] = Field(min_length=1)


class Day(BaseModel):
    importance: Importance  # First, or a small model works it into the prose.
    steps: list[FilledText]
    happened: FilledText


PLAN = Template("personas", "plan", Role.PERSONA, Plan, max_tokens=300)
DAYS = Template("personas", "days", Role.PERSONA, BaseModel, max_tokens=900)


class Dated(NamedTuple):
    at: datetime
    text: str


def notice(person: Persona, events: Sequence[Dated]) -> list[Memory]:
    kind = Memory.Kind.OBSERVATION
    return [new_memory(person, kind, text, EVENT_IMPORTANCE, at) for at, text in events]


@dataclass
class Life:
    mind: Mind  # It is cued by `INTENTIONS`.
    step: str
    lived: list[Memory] = field(default_factory=list)

    def live(self, start: datetime, end: datetime, events: Sequence[Dated]) -> list[Memory]:
        """New memories, not yet stored. Nobody knows of an event before its day."""
        plans = self._plan(start, end, [], [])
        for begins, ends in pairwise([*sorted({start, *(event.at for event in events)}), end]):
            if today := [event for event in events if event.at == begins]:
                self.lived += notice(self.mind.persona, today)
                plans = self._plan(begins, end, today, [p for p in plans if p.at >= begins])
            if due := [plan for plan in plans if begins <= plan.at < ends]:
                self._go_through(due)
        return self.lived

    def _plan(
        self, start: datetime, end: datetime, events: list[Dated], before: list[Dated]
    ) -> list[Dated]:
        """The model says what, and code says when."""
        days, small = max(1, (end - start).days), self.mind.llm.profile(Role.PERSONA).small
        most = min(days, SMALL_MOST_PLANS if small else MOST_PLANS)
        asked = {"days": days, "most": most, "events": events, "before": before}
        plans = self._ask(PLAN, **asked).plans[:most]
        self._keep(Memory.Kind.PLAN, " ".join(plans), PLAN_IMPORTANCE, start)
        each = (end - start) / len(plans)
        return [Dated(start + each * (n + 0.5), plan) for n, plan in enumerate(plans)]

    def _go_through(self, plans: list[Dated]) -> None:
        days = self._ask(replace(DAYS, reply=_days(len(plans))), plans=plans)
        for (at, _), (_, day) in zip(plans, days, strict=True):
            if day.steps:
                self._keep(Memory.Kind.PLAN, "; ".join(day.steps), PLAN_IMPORTANCE, at)
            self._keep(Memory.Kind.OBSERVATION, day.happened, day.importance, at)

    def _ask(self, template: Template[Reply], **values: object) -> Reply:
        happened = [m for m in self.lived if m.kind == Memory.Kind.OBSERVATION]
        so_far = trailing(happened, self.mind.llm.profile(Role.PERSONA).budget // 4)
        task = template.fill(so_far=so_far, **values)
        return self.mind.choose(task, f"{self.step}/{len(self.lived)}/{template.name}")

    def _keep(self, kind: Memory.Kind, text: str, importance: int, at: datetime) -> None:
        self.lived.append(new_memory(self.mind.persona, kind, text, importance, at))


@cache
def _days(number: int) -> type[BaseModel]:
    fields: dict[str, Any] = {f"day_{n + 1}": Day for n in range(number)}
    return create_model("Days", **fields)
