"""A person answers one question, from a prompt that never outgrows its budget."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated, Literal, NamedTuple

from django.db.models import Q, QuerySet, Value
from django.utils.timesince import timesince
from pydantic import BaseModel, BeforeValidator

from inference.catalog import Profile, Role
from inference.llm import LLM
from inference.prompts import Prompt, Reply, Template
from inference.text import FilledText, count_tokens, leading, sentences
from personas.models import Memory, Persona, Terms
from personas.recall import RELEVANCE_LEADS, Recalled, Weights, recall, recallable

TODAY, REAL_INTERVIEW = "earlier today", "in an earlier interview"
SHOWING = "Here is an idea that you have never seen or used. Picture it in your own life:"
SHOWING_AGAIN = "Here again is what you were given to try:"
SPOKEN = (Memory.Kind.STATEMENT, Memory.Kind.CHOICE, Memory.Kind.REAL)
RECALL_LIMIT, SMALL_RECALL_LIMIT = 5, 3  # A small model loses the right one among more.
TWIN_RECALL_LIMIT = 20  # For a twin whose real interview is too long to be shown whole.
BLOCK = 8  # Turns that leave the prompt together, so that its cached prefix seldom changes.
STORY_SHARE, HISTORY_SHARE, RECALL_SHARE = 0.2, 0.45, 0.2  # Of the prompt's budget.
GESTURE = r"(?:sigh|laugh|chuckl|paus|shrug|nod|smil|grin|frown|scoff)(?:e?s?|d?ing)(?: \w+ly)?"
STAGE_DIRECTION = re.compile(rf"(?:\*{GESTURE}\*|\({GESTURE}\)|\[{GESTURE}\]) ?", re.IGNORECASE)


def _spoken_only(text: object) -> object:
    return STAGE_DIRECTION.sub("", text) if isinstance(text, str) else text


Speech = Annotated[FilledText, BeforeValidator(_spoken_only)]
Importance = Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]  # Not every provider enforces bounds.


class Answer(BaseModel):
    answer: Speech
    importance: Importance


ANSWER = Template(
    "personas", "answer", Role.PERSONA, Answer, max_tokens=400, creative=True, prose=True
)
CHOOSE = Template("personas", "choose", Role.PERSONA, BaseModel, max_tokens=0)


class Exchange(NamedTuple):
    asked: str
    statement: Memory


@dataclass(frozen=True)
class Scene:
    """All that a person knows of the interview. It never holds the goal."""

    now: datetime
    asked: str
    history: Sequence[Exchange] = ()
    last_met: str = ""
    heard: str = ""  # A concept that was shown before this question.
    pictures: tuple[str, ...] = ()  # Of the concept, from the question that shows it onwards.
    uppermost: Sequence[int] = ()  # Memories that are in mind whatever is asked.
    company: Sequence[str] = ()  # The others in a focus group.


def answer(
    llm: LLM, persona: Persona, scene: Scene, step: str, weights: Weights = RELEVANCE_LEADS
) -> tuple[Answer, list[Recalled]]:
    memories = recallable(persona).exclude(kind=Memory.Kind.PLAN)  # Or they pass for deeds.
    in_mind, recalled = _in_mind(llm, persona, memories, scene, weights)
    return llm.ask(ANSWER.fill(**in_mind).showing(scene.pictures, showing(persona)), step), recalled


class Mind:
    """What a person has in mind for anything but an interviewer's question."""

    def __init__(
        self, llm: LLM, persona: Persona, memories: QuerySet[Memory], scene: Scene
    ) -> None:
        self.llm, self.persona, self.scene = llm, persona, scene
        self._values, self.recalled = _in_mind(llm, persona, memories, scene, RELEVANCE_LEADS)

    def choose(self, task: Prompt[Reply], step: str) -> Reply:
        """Who they are joins the task's first message, and what they recall its second."""
        setting, form = (message.content for message in task.messages)
        messages = CHOOSE.fill(**self._values, setting=setting, form=form).messages
        prompt = replace(task, messages=messages, creative=True, prose=True)
        return self.llm.ask(prompt.showing(self.scene.pictures, showing(self.persona)), step)


def showing(persona: Persona) -> str:
    return SHOWING_AGAIN if persona.has_concept else SHOWING


def _in_mind(
    llm: LLM, persona: Persona, memories: QuerySet[Memory], scene: Scene, weights: Weights
) -> tuple[dict[str, object], list[Recalled]]:
    profile = llm.profile(Role.PERSONA)
    budget = profile.budget
    story = opening(persona.story, int(budget * STORY_SHARE))
    room = profile.room_for_all(STORY_SHARE + HISTORY_SHARE) - count_tokens(story)
    history = window(scene.history, max(room, int(budget * HISTORY_SHARE)))
    real = _whole_real_interview(persona, profile)
    seen = Q(pk__in=[memory.pk for memory in (*(past.statement for past in history), *real)])
    if scene.heard:
        seen |= Q(kind=Memory.Kind.OBSERVATION, text=scene.heard)
    if persona.origin == Persona.Origin.TWIN:
        seen |= Q(kind=Memory.Kind.REAL, text__in=story.splitlines())
    uppermost, ranked = [], []
    if scene.uppermost:
        uppermost = _uppermost(memories.exclude(seen), scene, int(budget * RECALL_SHARE))
        seen |= Q(pk__in=[memory.pk for memory, _ in uppermost])
    if story == persona.story:
        if profile.small:
            ranked = _story_reminder(memories.exclude(seen), scene)
        seen |= Q(kind=Memory.Kind.BACKGROUND)
    limit = (
        TWIN_RECALL_LIMIT if persona.origin == Persona.Origin.TWIN and not real else RECALL_LIMIT
    )
    limit = SMALL_RECALL_LIMIT if profile.small else limit
    said = sum(count_tokens(past.asked + past.statement.text) for past in scene.history)
    unused = room - said
    ranked += recall(memories.exclude(seen), scene.asked, scene.now, limit, weights, room=unused)
    recalled = leading(ranked, max(unused, int(budget * RECALL_SHARE)), lambda r: str(r.memory))
    recalled = uppermost + recalled
    # The best match comes last, nearest to the question.
    dated = [(when(memory, scene.now), memory) for memory, _ in reversed(recalled)]
    relived = [item for item in dated if profile.small and item[1].kind in SPOKEN]
    return {
        "person": persona,
        "story": story,
        "real": real,
        "scene": scene,
        "heard": "" if any(scene.heard in exchange.asked for exchange in history) else scene.heard,
        "history": history,
        "relived": relived,
        "memories": [item for item in dated if item not in relived],
        "examples": llm.examples,
    }, recalled


def _uppermost(memories: QuerySet[Memory], scene: Scene, budget: int) -> list[Recalled]:
    among = memories.filter(pk__in=scene.uppermost)
    latest_first = recall(among, scene.asked, scene.now, len(scene.uppermost))
    return leading(latest_first, budget, lambda recalled: str(recalled.memory))


def _whole_real_interview(persona: Persona, profile: Profile) -> list[Memory]:
    """If there is room beside the usual budget. Cached, it costs less than recalling parts."""
    if persona.origin != Persona.Origin.TWIN:
        return []
    real = list(recallable(persona).filter(kind=Memory.Kind.REAL))
    return real if sum(count_tokens(str(memory)) for memory in real) <= profile.spare else []


def _story_reminder(memories: QuerySet[Memory], scene: Scene) -> list[Recalled]:
    """A small model forgets its story unless the part that matters stands by the question.

    It also works in whatever stands there, so the part must share a word with the question.
    """
    story = memories.filter(kind=Memory.Kind.BACKGROUND, terms__overlap=Terms(Value(scene.asked)))
    return recall(story, scene.asked, scene.now, 1)


def opening(story: str, budget: int) -> str:
    """As much of a story as fits. The rest comes back through recall."""
    if count_tokens(story) <= budget:
        return story
    kept = leading(sentences(story), budget, lambda sentence: sentence.text)
    return story[: kept[-1].end] if kept else ""


def window(history: Sequence[Exchange], budget: int) -> Sequence[Exchange]:
    """The latest exchanges that fit. The older ones come back through recall."""
    fitting = leading(reversed(history), budget, lambda past: past.asked + past.statement.text)
    first = len(history) - len(fitting)
    block = max(1, min(BLOCK, len(fitting) // 2))
    return history[math.ceil(first / block) * block :]


def when(memory: Memory, now: datetime) -> str:
    return REAL_INTERVIEW if memory.kind == Memory.Kind.REAL else ago(memory.made_at, now)


def ago(then: datetime, now: datetime) -> str:
    if now - then < timedelta(hours=12):
        return TODAY
    # The extra minute keeps three weeks, less a moment, from reading as two.
    return timesince(then, now + timedelta(minutes=1), depth=1).replace("\xa0", " ") + " ago"
