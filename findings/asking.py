"""Answering a researcher's question from what has already been said."""

from typing import Literal

import numpy as np
from pydantic import BaseModel

from findings.excerpts import Line
from findings.judging import ForEach
from findings.uncounting import numbers_in, uncounted
from inference.catalog import Role
from inference.embeddings import embed_passages, embed_queries
from inference.prompts import Template
from inference.text import FilledText, batches, sentences
from interviews.models import Study, Turn
from interviews.search import by_meaning

FEWEST_READ, READ_A_JUDGEMENT, MOST_QUOTES = 10, 4, 8


class Reply(BaseModel):
    answer: FilledText


class Cited(BaseModel):
    turn: int
    text: str
    speaker: str


class Answer(BaseModel):
    answer: str
    quotes: list[Cited]  # With none, nobody spoke of it.
    read: int
    answers: int


BEARING = ForEach("bearing", Literal["yes", "no"], tokens_each=12, sure=0.6)
REPLY = Template("findings", "reply", Role.ANALYST, Reply, max_tokens=250, prose=True)


def ask_study(study: Study, question: str, step: str) -> Answer:
    llm = study.llm
    profile = llm.profile(Role.ANALYST)
    lines = _nearest(study, question)[: max(FEWEST_READ, READ_A_JUDGEMENT * profile.judgements)]
    heard = [line.in_context(study.concept) for line in lines]
    verdicts = BEARING.ask(llm, heard, step, question=question)
    related = [line for line, verdict in zip(lines, verdicts, strict=True) if verdict == "yes"]
    quotable = _each_person_first(related)[:MOST_QUOTES]
    shown = next(
        batches(quotable, profile.budget * 3 // 4, lambda q: q.in_context(study.concept)), []
    )
    answer = ""
    if shown and not profile.small:  # A small model adds reasons that nobody gave.
        prompt = REPLY.fill(study=study, question=question, lines=shown)
        given = numbers_in([question, study.concept, *(line.span.text for line in shown)])
        written = sentences(llm.ask(prompt, f"{step}/reply").answer)
        answer = " ".join(filter(None, (uncounted(span.text, given) for span in written)))
    quotes = [
        Cited(turn=turn.pk, text=span.text, speaker=str(turn.interview)) for turn, span in shown
    ]
    return Answer(
        answer=answer, quotes=quotes, read=len(lines), answers=study.turns.sound().count()
    )


def _nearest(study: Study, question: str) -> list[Line[Turn]]:
    turns = study.turns.sound()
    nearest = turns.filter(pk__in=by_meaning(study, question, among=turns))
    lines = [
        Line(turn, span)
        for turn in nearest.select_related("interview__persona", "interview__wave")
        for span in sentences(turn.answer)
    ]
    if not lines:
        return []
    said = embed_passages([line.in_context(study.concept) for line in lines])
    return [lines[index] for index in np.argsort(-said @ embed_queries([question])[0])]


def _each_person_first(lines: list[Line[Turn]]) -> list[Line[Turn]]:
    firsts = {line.turn.interview.persona_id: line for line in reversed(lines)}.values()
    return sorted(lines, key=lambda line: line not in firsts)
