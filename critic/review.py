"""The Critic flags, and never rewrites. It would rather miss: a false flag removes evidence."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from critic.case import Case, Known, Suspect
from critic.screening import screen
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import numbered

MOST_KNOWN = 16
LIKELY, SURE = 0.5, 0.75  # For a small model, which says how sure it is.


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
    tone, suspects = _read(llm, case, f"{step}/{digest(case.known)}")
    faults = [TONE_FAULTS[tone]] if tone in TONE_FAULTS else []
    for sentence, known in suspects:
        if _stands(llm, case.known[known], sentence, step):
            reason = f"“{sentence}” does not fit with what was known before."
            return [*faults, Fault("contradiction", reason, known)]
    return faults


def _read(llm: LLM, case: Case, step: str) -> tuple[str, list[Suspect]]:
    """The answer's tone, and the pairs of statements that deserve a closer look."""
    if llm.profile(Role.CRITIC).small:
        heard = llm.weigh(TONE.fill(case=case), step)
        return heard.reply.tone if heard.at_least(SURE) else "genuine", screen(case)
    reading = llm.ask(READING.fill(case=case), step)
    if not (clash := reading.contradiction):
        return reading.tone, []
    known = numbered(list(range(len(case.known))), [clash.known])
    return reading.tone, list(map(Suspect, numbered(case.sentences, [clash.sentence]), known))


def _stands(llm: LLM, earlier: Known, now: str, step: str) -> bool:
    """A second look at one pair. A small model is trusted only to notice an explained change."""
    verdict = llm.weigh(PAIR.fill(earlier=earlier, now=now), f"{step}/{digest([earlier, now])}")
    if llm.profile(Role.CRITIC).small:
        return not (verdict.reply.relation == "changed" and verdict.at_least(LIKELY))
    return verdict.reply.relation == "conflict"
