"""The Critic flags, and never rewrites. It would rather miss: a false flag removes evidence."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel

from critic.case import Case, Suspect
from critic.company import goes_along
from critic.screening import screen
from inference.catalog import Role
from inference.llm import LLM, Weighed
from inference.prompts import Template, digest
from inference.text import numbered

MOST_KNOWN = 16
# How sure a small model must be of a fault in tone, and of each excuse for a clash.
SURE, EXCUSES = 0.7, {"changed": 0.6, "unrelated": 0.95}


class Tone(BaseModel):
    tone: Literal["genuine", "sycophantic", "chatbot"]


class Clash(BaseModel):
    sentence: int
    known: int


class Reading(Tone):
    contradiction: Clash | None


class Relation(BaseModel):
    relation: Literal["agree", "unrelated", "changed", "conflict"]


TONE = Template("critic", "tone", Role.CRITIC, Tone, max_tokens=40)
READING = Template("critic", "reading", Role.CRITIC, Reading, max_tokens=80)
PAIR = Template("critic", "pair", Role.CRITIC, Relation, max_tokens=40)


class Fault(NamedTuple):
    kind: str
    reason: str
    known: int | None = None  # The index of the statement that is contradicted.


TONE_FAULTS = {
    "sycophantic": Fault(
        "sycophantic", "It praises or agrees with nothing of their own behind it."
    ),
    "chatbot": Fault("out_of_character", "It talks like an assistant or a consultant."),
}


def review(llm: LLM, case: Case, step: str) -> list[Fault]:
    judge = _judge_in_pieces if llm.profile(Role.CRITIC).small else _judge_whole
    tone, clashes = judge(llm, case, f"{step}/{digest(case.known)}")
    faults = [TONE_FAULTS[tone]] if tone in TONE_FAULTS else []
    if case.room and not faults and goes_along(llm, case, step):
        faults.append(
            Fault("conforming", "It goes along with the room, with no reason of its own.")
        )
    if clash := next(clashes, None):
        reason = f"“{clash.sentence}” does not fit with what was known before."
        faults.append(Fault("contradiction", reason, clash.known))
    return faults


def _judge_whole(llm: LLM, case: Case, step: str) -> tuple[str, Iterator[Suspect]]:
    """The model reads the whole history, and must then confirm the pair that it points at."""
    reading, suspects = llm.ask(READING.fill(case=case), step), []
    if clash := reading.contradiction:
        known = numbered(list(range(len(case.known))), [clash.known])
        suspects = list(map(Suspect, numbered(case.sentences, [clash.sentence]), known))
    return reading.tone, (
        suspect
        for suspect in suspects
        if _second_look(llm, case, suspect, step).reply.relation == "conflict"
    )


def _judge_in_pieces(llm: LLM, case: Case, step: str) -> tuple[str, Iterator[Suspect]]:
    """A small model names the tone. It cannot find a contradiction, but it can excuse one."""

    def stands(suspect: Suspect) -> bool:
        verdict = _second_look(llm, case, suspect, step)
        needed = EXCUSES.get(verdict.reply.relation)
        return not (needed and verdict.at_least(needed))

    heard = llm.weigh(TONE.fill(case=case), step)
    return heard.reply.tone if heard.at_least(SURE) else "genuine", filter(stands, screen(case))


def _second_look(llm: LLM, case: Case, suspect: Suspect, step: str) -> Weighed[Relation]:
    """At the whole answer, since another of its sentences may explain the change."""
    prompt = PAIR.fill(earlier=case.known[suspect.known], now=case.answer, happened=case.happened)
    return llm.weigh(prompt, f"{step}/{suspect.known}")
