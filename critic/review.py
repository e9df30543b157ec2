"""The Critic flags, and never rewrites. It would rather miss: a false flag removes evidence."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from pydantic import BaseModel

from inference.catalog import Role
from inference.embeddings import embed_queries
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import numbered, sentences

MOST_KNOWN = 16
NEAREST_PAIRS = 2
FIRST_PERSON = re.compile(r"\b(I|me|my|we|our)\b", re.IGNORECASE)
SURE = 0.95  # A small model raises many false alarms, but is seldom this sure of one.


class Tone(BaseModel):
    tone: Literal["genuine", "flattery", "chatbot"]


class Clash(BaseModel):
    sentence: int
    known: int


class Reading(Tone):
    contradiction: Clash | None


class Compatibility(BaseModel):
    possible: Literal["yes", "no"]


TONE = Template("critic", "tone", Role.CRITIC, Tone, max_tokens=40)
READING = Template("critic", "reading", Role.CRITIC, Reading, max_tokens=80)
PAIR = Template("critic", "pair", Role.CRITIC, Compatibility, max_tokens=40)


@dataclass(frozen=True)
class Case:
    question: str
    answer: str
    known: list[str]  # The person's story and earlier statements, oldest first.

    @property
    def sentences(self) -> list[str]:
        return [span.text for span in sentences(self.answer)]


class Fault(NamedTuple):
    kind: str
    reason: str
    known: int | None = None  # The index of the statement that is contradicted.


class Suspect(NamedTuple):
    sentence: str
    known: int


TONE_FAULTS = {
    "flattery": Fault("sycophantic", "It praises or agrees with nothing of their own behind it."),
    "chatbot": Fault("out_of_character", "It talks like an assistant or a consultant."),
}


def review(llm: LLM, case: Case, step: str) -> list[Fault]:
    tone, suspects = _read(llm, case, f"{step}/{digest(case.known)}")
    faults = [TONE_FAULTS[tone]] if tone in TONE_FAULTS else []
    for sentence, known in suspects:
        if _contradicts(llm, case.known[known], sentence, step):
            reason = f"“{sentence}” does not fit with what was known before."
            return [*faults, Fault("contradiction", reason, known)]
    return faults


def _read(llm: LLM, case: Case, step: str) -> tuple[str, list[Suspect]]:
    """The answer's tone, and the pairs of statements that deserve a closer look."""
    if llm.profile(Role.CRITIC).small:
        # A small model is near chance on a whole history, so the embedder picks its pairs.
        heard = llm.weigh(TONE.fill(case=case), step)
        return heard.reply.tone if heard.at_least(SURE) else "genuine", _nearest_pairs(case)
    reading = llm.ask(READING.fill(case=case), step)
    if not (clash := reading.contradiction):
        return reading.tone, []
    known = numbered(list(range(len(case.known))), [clash.known])
    return reading.tone, list(map(Suspect, numbered(case.sentences, [clash.sentence]), known))


def _nearest_pairs(case: Case) -> list[Suspect]:
    # Out of its context, a fragment or a sentence about somebody else is misread.
    said = [sentence for sentence in case.sentences if FIRST_PERSON.search(sentence)]
    if not said or not case.known:
        return []
    likeness = embed_queries(said) @ embed_queries(case.known).T
    best = np.argsort(-likeness, axis=None)[:NEAREST_PAIRS]
    return [
        Suspect(said[row], column)
        for row, column in (divmod(int(i), len(case.known)) for i in best)
    ]


def _contradicts(llm: LLM, earlier: str, now: str, step: str) -> bool:
    verdict = llm.weigh(PAIR.fill(earlier=earlier, now=now), f"{step}/{digest([earlier, now])}")
    return verdict.reply.possible == "no" and verdict.at_least(SURE)
