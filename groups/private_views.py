"""The view that each member of a focus group gives in private, before and after."""

from dataclasses import replace
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, create_model

from director.guide import Move
from groups.models import View
from inference.catalog import Role
from inference.prompts import Template
from inference.text import numbered, trailing
from interviews.company import GroupsSpec
from interviews.models import Interview, Turn, Wave
from interviews.questionnaire import SCALES, WOULD_USE
from interviews.talking import spoken, store
from personas.answering import Answer, Mind, Scene, Speech
from personas.recall import Recalled, recallable

IMPORTANCE: Literal[5] = 5
VIEW = Template("groups", "view", Role.PERSONA, BaseModel, max_tokens=200)


class ViewQuestion(NamedTuple):
    ask: str
    scale: tuple[str, ...]
    of_concept: bool

    def move(self, item: int, after: bool) -> Move:
        return Move(
            kind="private",
            item=item,
            lead_in="In private:",
            question=self.ask,
            shows_concept=self.of_concept,
            reason=f"To see who moves. This is {'after' if after else 'before'} the discussion.",
        )


class GivenView(NamedTuple):
    answer: Answer
    recalled: list[Recalled]
    view: View


def question_of(wave: Wave) -> ViewQuestion:
    if statement := GroupsSpec(**wave.company["groups"]).view:
        agree = tuple(SCALES["agree"].split("|"))
        return ViewQuestion(f"Is this true of you? “{statement}”", agree, of_concept=False)
    return ViewQuestion(WOULD_USE.ask, tuple(WOULD_USE.scale), of_concept=True)


def give_view(
    member: Interview,
    scene: Scene,
    question: ViewQuestion,
    move: Move,
    earlier: Turn | None,
    aloud: list[Turn],
) -> GivenView:
    """The second time, they may point at the remark that moved them."""
    llm, person = member.wave.study.llm, member.persona
    since = [t for t in aloud if earlier and t.pk > earlier.pk and t.interview != member]
    heard = trailing(since, llm.profile(Role.PERSONA).budget // 3, lambda turn: turn.answer)
    task = replace(VIEW, reply=_reply(question.scale, bool(heard))).fill(
        asked=spoken(member, move), scale=question.scale, earlier=earlier, heard=heard
    )
    memories = recallable(person).exclude(pk=earlier.memory_id if earlier else 0)
    step = f"interview/{member.pk}/{'after' if earlier else 'before'}/view"
    mind = Mind(llm, person, memories, replace(scene, asked=move.question))
    said = mind.choose(task, step).model_dump()
    view = View(after=bool(earlier), rating=question.scale.index(said["view"]) + 1)
    view.swayed_by = next(iter(numbered(heard, [said.get("swayed_by") or 0])), None)
    answer = Answer(answer=f"{said['view']}. {said['reason']}", importance=IMPORTANCE)
    return GivenView(answer, mind.recalled, view)


def store_view(member: Interview, position: int, move: Move, given: GivenView) -> Turn:
    given.view.turn = store(member, position, move, given.answer, given.recalled)
    given.view.save()
    return given.view.turn


@cache
def _reply(scale: tuple[str, ...], having_heard: bool) -> type[BaseModel]:
    fields: dict[str, Any] = {"reason": Speech, "view": Literal[*scale]}
    if having_heard:
        fields["swayed_by"] = int | None
    return create_model("View", **fields)
