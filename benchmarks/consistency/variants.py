"""Ways to answer three weeks on: the product's, the product's less one part, and a plain prompt."""

from collections.abc import Callable, Sequence
from functools import partial

from pydantic import BaseModel

from benchmarks.consistency.past import LATER, Past
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template
from inference.text import FilledText
from personas.answering import Exchange, Scene, answer
from personas.models import Memory
from personas.recall import EQUAL_WEIGHTS, RELEVANCE_LEADS, Weights

LAST_FEW = 4

Variant = Callable[[LLM, Past, str, Sequence[Exchange]], Memory]  # The answer, not stored.


class PlainAnswer(BaseModel):
    answer: FilledText


PLAIN = Template("benchmarks", "plain_answer", Role.PERSONA, PlainAnswer, 400, creative=True)


def greenroom(
    llm: LLM,
    past: Past,
    asked: str,
    history: Sequence[Exchange],
    without: Sequence[str] = (),
    weights: Weights = RELEVANCE_LEADS,
) -> Memory:
    past.person.memories.update(excluded=False)
    past.person.memories.filter(kind__in=without).update(excluded=True)
    scene = Scene(LATER, asked, history, last_met="3 weeks ago")
    reply, _ = answer(llm, past.person, scene, "answer", weights)
    return Memory(pk=0, text=reply.answer, importance=reply.importance)


def plain(llm: LLM, past: Past, asked: str, history: Sequence[Exchange]) -> Memory:
    # The window stands still within one exchange, so that it holds the view that is pressed.
    recent = [*past.exchanges[-LAST_FEW:], *history]
    prompt = PLAIN.fill(person=past.person, history=recent, asked=asked)
    return Memory(text=llm.ask(prompt, "answer").answer)


VARIANTS: dict[str, Variant] = {
    "greenroom": greenroom,
    "no_reflection": partial(greenroom, without=[Memory.Kind.REFLECTION]),
    "equal_weights": partial(greenroom, weights=EQUAL_WEIGHTS),
    "no_recall": partial(greenroom, without=Memory.Kind.values),
    "baseline": plain,
}
