"""Semantic similarity rating (Maier et al. 2025, arXiv 2510.08338) beside the direct rating."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any, Literal, cast

import click
import numpy as np
import yaml
from django.utils import timezone
from pydantic import create_model

from benchmarks.figures import in_progress
from benchmarks.workbench import Replaying, replaying
from inference.embeddings import embed_queries
from inference.llm import LLM, Weighed
from inference.prompts import Prompt, Reply
from interviews.questionnaire import WOULD_USE
from personas.answering import Scene
from personas.models import Memory, Persona
from surveys.asking import Respondent
from surveys.items import Item, order_for
from surveys.ratings import points, rating

KINDS = ("plain", "negated", "mixed")


def by_similarity(said: str, anchor_sets: list[list[str]]) -> float:
    likeness = np.array(
        [embed_queries(anchors) @ embed_queries([said])[0] for anchors in anchor_sets]
    )
    above = likeness - likeness.min(axis=1, keepdims=True)
    return float((above / above.sum(axis=1, keepdims=True)).mean(axis=0) @ points(WOULD_USE))


@dataclass(frozen=True)
class Saying(Replaying):
    """A model whose reason can only be certain words, so that both methods rate the same ones."""

    words: str = ""

    def weigh(self, prompt: Prompt[Reply], step: str) -> Weighed[Reply]:
        answer: Any = prompt.reply.model_fields["question_1"].annotation
        words: Any = Literal[self.words]
        fixed = create_model("Answer", __base__=answer, reason=(words, ...))
        reply = cast(type[Reply], create_model("Choices", question_1=(fixed, ...)))
        return super().weigh(replace(prompt, reply=reply), step)


def directly(llm: LLM, said: str, seat: int) -> float | None:
    """As a survey asks it."""
    speaker, sam = (
        Saying(llm.account_id, llm.models, words=said),
        Persona(name="Sam", story="Sam is 40."),
    )
    person = Respondent(speaker, sam, Memory.objects.none(), Scene(timezone.now(), ""), "")
    (given,) = person.answer([Item(0, WOULD_USE, order_for(WOULD_USE, seat))])
    return rating(WOULD_USE, given) if given else None


def scored(rated: list[tuple[int, float | None]]) -> dict[str, float]:
    truth, guess = np.array([pair for pair in rated if pair[1] is not None], float).T
    return {
        "error": round(float(np.abs(truth - guess).mean()), 2),
        "wrong_side": int(((truth - 3) * (guess - 3) < 0).sum()),
        "of": len(truth),
    }


@click.command(help=__doc__)
@click.option("--limit", type=click.IntRange(1), help="The first few of each kind.")
def main(limit: int | None) -> None:
    cases = yaml.safe_load((files("benchmarks.ratings") / "statements.yaml").read_text("utf-8"))
    figures: dict[str, Any] = {"similarity": {}, "direct": {}}
    with replaying() as llm:
        for kind in KINDS:
            rows = cases[kind][:limit]
            similar = [(truth, by_similarity(said, cases["anchors"])) for truth, said in rows]
            seated = enumerate(in_progress(rows, kind))
            direct = [(truth, directly(llm, said, seat)) for seat, (truth, said) in seated]
            figures["similarity"][kind], figures["direct"][kind] = (
                scored([*similar]),
                scored(direct),
            )
    click.echo(json.dumps(figures))


if __name__ == "__main__":
    main()
