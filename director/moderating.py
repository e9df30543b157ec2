"""Who speaks next in a focus group. Code sees that everybody is heard on every question."""

import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel

from director.guide import Move, Question
from director.novelty import repeats
from director.wording import leads, mended
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template
from inference.text import Text, leading, numbered, trailing

VOLUNTEERS = 2 / 3  # Of the group. The others wait to be asked.
MOST_RETORTS = 2  # On one question.


class Steer(BaseModel):
    reason: Text
    person: int
    question: Text | None


STEER = Template("director", "steer", Role.DIRECTOR, Steer, max_tokens=200, prose=True)


class Remark(NamedTuple):
    seat: int
    kind: str
    question: str
    text: str
    doubted: bool


class Cue(NamedTuple):
    seat: int
    move: Move


@dataclass(frozen=True)
class Floor:
    """Where a group stands on one question. It holds no goal, concept or private view."""

    names: Sequence[str]
    question: Question
    item: int
    thread: Sequence[Remark]
    spoken: Sequence[int]  # How much each has said in the whole session.
    seed: int

    @property
    def unheard(self) -> list[int]:
        return sorted(set(range(len(self.names))) - {remark.seat for remark in self.thread})

    def count(self, kind: str) -> int:
        return sum(remark.kind == kind for remark in self.thread)


def next_cue(llm: LLM, floor: Floor, step: str) -> Cue | None:
    """None when the question has been talked through."""
    named, unheard = _named(floor), floor.unheard
    if named is not None and (named in unheard or floor.count("remark") < MOST_RETORTS):
        return _on_the_question(floor, named, "Somebody spoke to them by name.")
    if not unheard:
        return _steer(llm, floor, step) if floor.count("probe") < floor.question.probes else None
    heard = len(floor.names) - len(unheard)
    # The quiet open every second question, or they would only ever follow the others.
    if heard >= math.ceil(VOLUNTEERS * len(floor.names)) or (not heard and floor.item % 2):
        seat = min(unheard, key=lambda seat: floor.spoken[seat])
        return _on_the_question(floor, seat, "They had said least.", f"{floor.names[seat]}:")
    return _on_the_question(floor, _volunteer(floor), "They spoke up.")


def _on_the_question(floor: Floor, seat: int, reason: str, lead_in: str = "") -> Cue:
    first = seat in floor.unheard
    move = Move(
        kind="guide" if first else "remark",
        item=floor.item,
        question=floor.question.ask,
        shows_concept=first and floor.question.shows_concept,
        lead_in=lead_in,
        reason=reason,
    )
    return Cue(seat, move)


def _named(floor: Floor) -> int | None:
    """Somebody whom the last remark speaks to, by a name that is theirs alone."""
    firsts = [name.split()[0] for name in floor.names]
    for last in floor.thread[-1:]:
        for seat, (name, first) in enumerate(zip(floor.names, firsts, strict=True)):
            called = first if firsts.count(first) == 1 else name
            if seat != last.seat and re.search(rf"(?<!\w){re.escape(called)}(?!\w)", last.text):
                return seat
    return None


def _volunteer(floor: Floor) -> int:
    """By lot, in which some people are always keener. The same seed draws the same again."""
    keenness = [random.Random(f"{floor.seed} {seat}").uniform(1, 4) for seat in floor.unheard]
    lot = random.Random(f"{floor.seed} {floor.item} {len(floor.thread)}")
    return lot.choices(floor.unheard, keenness)[0]


def _steer(llm: LLM, floor: Floor, step: str) -> Cue | None:
    budget = llm.profile(Role.DIRECTOR).budget // 2
    thread = trailing(floor.thread, budget, lambda remark: remark.text)
    asked = [remark.question for remark in floor.thread]
    suggested = [probe for probe in floor.question.follow_ups if probe not in asked]
    prompt = STEER.fill(floor=floor, thread=thread, suggested=leading(suggested, budget // 4))
    steer = llm.ask(prompt, f"{step}/{floor.item}/{len(floor.thread)}/probe")
    seats = numbered(list(range(len(floor.names))), [steer.person])
    if not seats or not (question := steer.question):
        return None
    # A group is asked for its opinions, so unlike in an interview, those may be probed.
    if question not in suggested and (
        leads(question) or repeats(question := mended(question)[0], asked)
    ):
        return None
    move = Move(kind="probe", item=floor.item, question=question, reason=steer.reason)
    return Cue(seats[0], move)
