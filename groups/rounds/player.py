"""What one participant says and does in a round. Their prompts hold no goal but their own."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, create_model

from critic.company import is_against_goal
from groups.models import Play
from groups.rounds.state import Act, Arbiter, State
from inference.catalog import Role
from inference.errors import Unusable
from inference.prompts import Reply, Template
from inference.text import Text, trailing
from interviews.models import Interview
from personas.answering import Mind, Scene, Speech
from personas.models import Memory
from personas.recall import Recalled, recallable

TRIES = 2
LATEST_IN_MIND, SMALL_LATEST_IN_MIND = 12, 4


class Say(BaseModel):
    says: Speech | None


SAY = Template("groups", "say", Role.PERSONA, Say, max_tokens=200)
ACT = Template("groups", "act", Role.PERSONA, BaseModel, max_tokens=300)


@dataclass
class Moved:
    play: Play
    reason: str = ""
    recalled: list[Recalled] = field(default_factory=list)


class Player:
    def __init__(self, interview: Interview, seat: int, arbiter: Arbiter) -> None:
        self.interview, self.seat, self.arbiter = interview, seat, arbiter
        self.spec, self.part = arbiter.spec, arbiter.spec.participants[seat]
        models = dict(arbiter.llm.models)
        models[Role.PERSONA] = models.get(self.part.role, models[Role.PERSONA])
        self.llm = replace(arbiter.llm, models=models)

    def say(self, number: int, state: State, talk: list[str]) -> tuple[str | None, list[Recalled]]:
        reply, recalled = self._choose(SAY, number, state, talk, "say")
        return reply.says, recalled

    def move(self, number: int, state: State, talk: list[str]) -> Moved:
        """An illegal action is refused with its cause. After a second, there is no move."""
        allowed = () if self.spec.referee else tuple(self.spec.actions_of(self.part))
        template = replace(ACT, reply=_reply(allowed, bool(self.spec.market)))
        play = Play(seat=self.seat)
        for attempt in range(TRIES):
            step = f"{attempt}/act"
            reply, recalled = self._choose(template, number, state, talk, step, play.refusals)
            said = reply.model_dump()
            act = _act(said, allowed)
            if not (cause := self.arbiter.refusal(self.seat, act, state, self._step(number, step))):
                play.action, play.amount = act
                move, past = f"{act}. {said['reason']}", _earlier_rounds(recalled)
                play.against_goal = self._judge(number, state, past + talk, move)
                return Moved(play, said["reason"], recalled)
            play.refusals.append(f"“{act}” was refused. {cause}")
        return Moved(play)

    def _judge(self, number: int, state: State, talk: list[str], move: str) -> bool | None:
        heard = trailing(talk, self.llm.profile(Role.CRITIC).budget // 6)
        rules = [self.spec.referee.rules] if self.spec.referee else []
        known = [self.spec.situation, *rules, *heard, *self.arbiter.seen_by(self.seat, state)]
        try:
            return is_against_goal(self.llm, self.part.goal, known, move, self._step(number, "act"))
        except Unusable:
            return None

    def _choose(
        self,
        template: Template[Reply],
        number: int,
        state: State,
        talk: list[str],
        step: str,
        refusals: list[str] | None = None,
    ) -> tuple[Reply, list[Recalled]]:
        person, profile = self.interview.persona, self.llm.profile(Role.PERSONA)
        seen = self.arbiter.seen_by(self.seat, state)
        task = template.fill(
            spec=self.spec,
            part=self.part,
            allowed=self.spec.actions_of(self.part),
            number=number,
            seen=seen,
            talk=trailing(talk, profile.budget // 5),
            refusals=refusals,
        )
        # Their own earlier words are left out: recalling those, people only say them again.
        memories = recallable(person).exclude(kind=Memory.Kind.STATEMENT)
        latest = memories.exclude(kind=Memory.Kind.BACKGROUND).reverse()
        most = SMALL_LATEST_IN_MIND if profile.small else LATEST_IN_MIND
        uppermost = list(latest.values_list("pk", flat=True)[:most])
        scene = Scene(self.interview.wave.now(), " ".join(seen + talk[-1:]), uppermost=uppermost)
        mind = Mind(self.llm, person, memories, scene)
        return mind.choose(task, self._step(number, step)), mind.recalled

    def _step(self, number: int, step: str) -> str:
        return f"interview/{self.interview.pk}/round/{number}/{step}"


def _earlier_rounds(recalled: list[Recalled]) -> list[str]:
    memories = sorted((memory for memory, _ in recalled), key=lambda memory: memory.pk)
    return [memory.text for memory in memories if memory.kind == Memory.Kind.OBSERVATION]


def _act(said: dict[str, Any], allowed: tuple[str, ...]) -> Act:
    action = next((a for a in allowed if a.casefold() == said["action"].casefold()), said["action"])
    return Act(action, 0 if action == "hold" else said.get("amount", 0))


@cache
def _reply(allowed: tuple[str, ...], counted: bool) -> type[BaseModel]:
    """A provider is given the choices to enforce. If it does not, the arbiter refuses the act."""
    listed = (Text, Field(json_schema_extra={"enum": list(allowed)}))
    fields: dict[str, Any] = {"reason": Speech, "action": listed if allowed else Speech}
    if counted:
        fields["amount"] = int
    return create_model("Act", **fields)
