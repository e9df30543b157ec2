"""A first reading by a small model, which calls everything evidence if shown a whole interview.

The embedder picks the nearest sentences, and the model files each under one theme, or none.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, create_model

from director.novelty import share_said
from findings.excerpts import Evidence, Excerpt, Proposal, Said
from findings.judging import ForEach
from inference.catalog import Role
from inference.embeddings import embed_queries
from inference.entailment import contradiction
from inference.llm import LLM
from inference.prompts import Template, digest
from interviews.models import Study, Turn

NEAREST = 3
LETTERS = "ABCDEFGHIJKL"
NO_GUESS = 0.3  # A probability.
MAY_CLASH = -2  # Log-odds.
OPEN_QUESTION = re.compile(
    r"(?i)(?:^|[.,] )(?:what|why|how|which|when|where|who|tell|walk|describe)\b"
)

RAISES = ForEach("raises", Literal["related", "unrelated"], tokens_each=12, sure=0.8)


def sift(
    llm: LLM, study: Study, themes: list[str], excerpt: Excerpt[Said]
) -> Iterator[Proposal[Said]]:
    said = embed_queries([line.span.text for line in excerpt.lines])
    for first in range(0, len(themes), len(LETTERS)):
        points = dict(zip(LETTERS, themes[first:], strict=False))
        likeness = embed_queries(list(points.values())) @ said.T
        for index in np.unique(np.argsort(-likeness)[:, :NEAREST]).tolist():
            line = excerpt.lines[index]
            prompt = _template(*points).fill(points=points, words=line.in_context(study.concept))
            step = f"{excerpt.step}/evidence/{digest([index, points])}"
            filed = llm.weigh(prompt, step)
            if filed.at_least(NO_GUESS) and (theme := points.get(dict(filed.reply)["point"])):
                yield Proposal(theme, line, supports=True)


class Dissent:
    """Filing finds no dissent, so a classifier looks for it wherever a question raised a theme.

    Anywhere else it would take another reason for a denial of this one.
    """

    def __init__(self, llm: LLM, support: list[Evidence]) -> None:
        self.llm = llm
        self.backers = {(e.theme, e.turn.interview_id) for e in support if not e.turn.open_flags}
        self.questions: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for found in filter(lambda found: found.prompted, support):
            self.questions[found.theme].add(_question(found.turn))

    def sift(self, excerpt: Excerpt[Turn]) -> Iterator[Proposal[Turn]]:
        for theme in self.questions:
            if (theme, excerpt.interview_id) in self.backers:
                continue
            if lines := [line for line in excerpt.lines if self._asked(line.turn, theme)]:
                odds = contradiction([(line.span.text, theme) for line in lines])
                if odds.max() > MAY_CLASH:
                    yield Proposal(theme, lines[odds.argmax()], supports=False, prompted=True)

    def _asked(self, turn: Turn, theme: str) -> bool:
        """In a follow-up, a question may have turned everybody against it."""
        if _question(turn) in self.questions[theme]:
            return True
        return turn.interview.wave.number > 1 and raises(self.llm, turn.question, theme)


def raises(llm: LLM, question: str, theme: str) -> bool:
    """A small model thinks that “Why did you leave?” raises every reason for leaving."""
    if OPEN_QUESTION.search(question) and share_said(theme, question) < 0.5:
        return False
    return "related" in RAISES.ask(llm, [question], f"evidence/{digest([theme])}", topic=theme)


def _question(turn: Turn) -> tuple[int, int]:
    """Its place in a guide, which its probes share."""
    return turn.interview.wave_id, turn.item


@cache
def _template(*letters: str) -> Template[BaseModel]:
    choice: Any = Literal[*letters, "none"]
    reply = create_model("Filing", point=(choice, ...))
    return Template("findings", "filing", Role.ANALYST, reply, max_tokens=30)
