"""The model may probe and lead in. Code asks each guide question word for word, and ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from pydantic import BaseModel

from director.guide import Move, Question
from director.novelty import adds_little, repeats
from director.wording import OPINION, leads, mended
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template
from inference.text import Text, leading, numbered

LOOKAHEAD = 3


class Probe(BaseModel):
    reason: Text
    question: Text | None


class LeadIn(BaseModel):
    statement: int | None
    lead_in: Text


PROBE = Template("director", "probe", Role.DIRECTOR, Probe, max_tokens=200, prose=True)
LEAD_IN = Template("director", "lead_in", Role.DIRECTOR, LeadIn, max_tokens=150, prose=True)


class Answered(NamedTuple):
    question: str
    answer: str


class Doubt(NamedTuple):
    """A flag that has not been put to the person yet."""

    id: int
    kind: str
    answer: str
    earlier: str


@dataclass(frozen=True)
class View:
    """Where one interview stands."""

    guide: Sequence[Question]
    item: int  # The guide question last asked; -1 before the first.
    thread: Sequence[Answered]  # That question and its probes.
    asked: Sequence[str]  # Every question so far.
    goal: str
    concept_to_come: bool
    doubt: Callable[[], Doubt | None]
    recall: Callable[[str], list[str]]  # Earlier statements that bear on some text.

    @property
    def suggested(self) -> list[str]:
        """The guide's own probes for this question that have not been asked."""
        asked = [said.question for said in self.thread]
        return [probe for probe in self.guide[self.item].follow_ups if probe not in asked]


def next_move(llm: LLM, view: View, step: str) -> Move | None:
    """What to ask now, or None when the interview is over."""
    may_probe = view.thread and len(view.thread) <= view.guide[view.item].probes
    if may_probe and (probe := _probe(llm, view, f"{step}/probe")):
        return probe
    item = view.item + 1
    if item == len(view.guide):
        return None
    question = view.guide[item]
    move = Move(
        kind="guide",
        item=item,
        question=question.ask,
        shows_concept=question.shows_concept,
        reason="The next question in the guide.",
    )
    # Reminding people of their troubles just before they meet the concept would prime them.
    if question.probes and not question.shows_concept:
        return _lead_into(llm, move, view, f"{step}/lead-in")
    return move


def propose_probe(llm: LLM, view: View, doubt: Doubt | None, step: str) -> Probe:
    """The model's own words, before code has checked them."""
    last = view.thread[-1]
    coming = [question.ask for question in view.guide[view.item + 1 :][:LOOKAHEAD]]
    prompt = PROBE.fill(
        goal="" if view.concept_to_come else view.goal,
        coming=[] if view.concept_to_come else _fitting(llm, coming),
        earlier=[text for text in _recalled(llm, view, last.answer) if text != last.answer],
        asked=_fitting(llm, [said.question for said in view.thread[:-1]]),
        suggested=[] if doubt else _fitting(llm, view.suggested),
        last=last,
        doubt=doubt,
    )
    return llm.ask(prompt, step)


def _probe(llm: LLM, view: View, step: str) -> Move | None:
    doubt = view.doubt()
    if not doubt and not view.suggested and _has_run_dry(view.thread):
        return None
    probe = propose_probe(llm, view, doubt, f"{step}/{doubt.id}" if doubt else step)
    # A challenge has to quote what it doubts, and may be worded like an earlier one.
    if not (question := probe.question if doubt else fit_to_ask(probe.question, view)):
        return None
    return Move(
        kind="challenge" if doubt else "probe",
        item=view.item,
        question=question,
        reason=probe.reason,
        challenges=doubt.id if doubt else None,
    )


def fit_to_ask(question: str | None, view: View) -> str | None:
    """Of two questions in one, the first. Nothing, if it leads, repeats or wants opinion."""
    if question in view.suggested:
        return question
    if not question or leads(question) or OPINION.search(question):
        return None
    question = mended(question)[0]
    return None if repeats(question, [*view.asked, *(q.ask for q in view.guide)]) else question


def _has_run_dry(thread: Sequence[Answered]) -> bool:
    """Whether the last probe brought nothing that had not been said."""
    *before, last = thread
    return bool(before) and adds_little(last.answer, [last.question, *chain(*before)])


def _lead_into(llm: LLM, move: Move, view: View, step: str) -> Move:
    if not (statements := _recalled(llm, view, move.question)):
        return move
    reply = llm.ask(LEAD_IN.fill(statements=statements, question=move.question), step)
    cited = numbered(statements, [reply.statement or 0])
    if not cited or not reply.lead_in or "?" in reply.lead_in or leads(reply.lead_in):
        return move
    reason = f"{move.reason} The lead-in recalls: “{cited[0]}”"
    return move.model_copy(update={"lead_in": reply.lead_in, "reason": reason})


def _recalled(llm: LLM, view: View, cue: str) -> list[str]:
    profile = llm.profile(Role.DIRECTOR)
    return leading(view.recall(cue), profile.room_for_all() or profile.budget // 6)


def _fitting(llm: LLM, texts: list[str]) -> list[str]:
    return leading(texts, llm.profile(Role.DIRECTOR).budget // 6)
