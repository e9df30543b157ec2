"""What one person says and decides in a town, with only their own memories in mind."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from pydantic import BaseModel

from groups.models import Hearing
from inference.catalog import Role
from inference.prompts import Prompt, Reply, Template
from inference.text import FilledText
from interviews.concept import without_ideas
from interviews.models import Interview
from personas.answering import Mind, Scene, Speech
from personas.models import Memory
from personas.recall import recallable


class Chat(BaseModel):
    says: Speech
    keep_in_touch: bool


class Intention(BaseModel):
    plan: FilledText


class Decision(BaseModel):
    reason: Speech
    goes: bool


CHAT = Template("groups", "chat", Role.PERSONA, Chat, max_tokens=200)
INTEND = Template("groups", "intend", Role.PERSONA, Intention, max_tokens=150)
DECIDE = Template("groups", "decide", Role.PERSONA, Decision, max_tokens=150)


@dataclass
class Villager:
    interview: Interview
    hearing: Hearing | None = None
    told: set[int] = field(default_factory=set)  # Those with whom they have talked of the news.

    def talk(
        self, other: "Villager", tie: str, time: str, opening: str, now: datetime, slot: int
    ) -> Chat:
        listener = other.interview.persona
        task = CHAT.fill(
            other=listener.own_name,
            tie=tie,
            time=time,
            opening=opening,
            has_news=bool(self.hearing) and listener.pk not in self.told,
        )
        return self._choose(task, opening or listener.own_name, now, f"{slot}/chat")

    def intend(self, now: datetime) -> str:
        return self._choose(INTEND.fill(), "What are your plans?", now, "intend").plan

    def decide(self, invitation: str, now: datetime) -> Decision:
        return self._choose(DECIDE.fill(invitation=invitation), invitation, now, "decide")

    def _choose(self, task: Prompt[Reply], cue: str, now: datetime, step: str) -> Reply:
        """The news is in mind once they have heard it. Whether to tell it is up to them."""
        person, study = self.interview.persona, self.interview.wave.study
        memories = recallable(person).exclude(kind=Memory.Kind.CHOICE)
        if study.concept and not person.has_concept:
            memories = without_ideas(memories, study.concept)
        scene = Scene(now, cue)
        if hearing := self.hearing:
            scene = replace(
                scene, uppermost=list(filter(None, [hearing.memory_id, hearing.plan_id]))
            )
        step = f"interview/{self.interview.pk}/{step}"
        return Mind(study.llm, person, memories, scene).choose(task, step)
