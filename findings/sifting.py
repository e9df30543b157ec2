"""Evidence from a small model, which cannot read an interview against a claim.

The embedder picks the nearest sentences, and the model judges each alone, in two short steps.
"""

from typing import Literal

import numpy as np
from pydantic import BaseModel

from findings.excerpts import Excerpt, Line, Position
from inference.catalog import Role
from inference.embeddings import embed_queries
from inference.llm import LLM, Weighed
from inference.prompts import Reply, Template, digest

NEAREST = 2
LIKELY, SURE = 0.8, 0.9  # A wrong quote is worse than a missing one.


class Subject(BaseModel):
    bearing: Literal["related", "unrelated"]


class Side(BaseModel):
    stance: Literal["agrees", "disagrees", "unclear"]


SUBJECT = Template("findings", "subject", Role.ANALYST, Subject, max_tokens=40)
SIDE = Template("findings", "side", Role.ANALYST, Side, max_tokens=40)


def sift(llm: LLM, concept: str, claims: list[str], excerpt: Excerpt) -> list[Position]:
    said = [_in_context(line, concept) for line in excerpt.lines]
    likeness = embed_queries(claims) @ embed_queries(said).T

    def position(claim: str, nearest: list[int]) -> Position:
        for index in nearest:
            if not _speaks_of(llm, claim, said[index], LIKELY):
                continue
            side = _weigh(llm, SIDE, claim, said[index])
            if side.reply.stance != "unclear" and side.at_least(SURE):
                return Position(
                    sentence=index + 1,
                    stance="supports" if side.reply.stance == "agrees" else "opposes",
                    prompted=_speaks_of(llm, claim, excerpt.lines[index].turn.question, SURE),
                )
        return Position(sentence=0, stance="silent", prompted=False)

    return list(map(position, claims, np.argsort(-likeness)[:, :NEAREST].tolist()))


def _speaks_of(llm: LLM, claim: str, words: str, confidence: float) -> bool:
    subject = _weigh(llm, SUBJECT, claim, words)
    return subject.reply.bearing == "related" and subject.at_least(confidence)


def _in_context(line: Line, concept: str) -> str:
    if line.turn.shows_concept:
        return f"(On hearing of this: {concept}) {line.span.text}"
    return line.span.text


def _weigh(llm: LLM, template: Template[Reply], claim: str, words: str) -> Weighed[Reply]:
    step = f"evidence/{template.name}/{digest([claim, words])}"
    return llm.weigh(template.fill(claim=claim, words=words), step)
