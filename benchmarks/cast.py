"""How varied a cast is, and how true to its quotas, beside one plain prompt that is repeated."""

import json
import re
from collections import Counter
from collections.abc import Sequence

import click
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from benchmarks.figures import Figures, estimate
from benchmarks.workbench import replaying
from greenroom.accounts import owner
from inference.catalog import Role
from inference.embeddings import embed_queries
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import FilledText
from interviews.studies import create_study
from interviews.study_spec import StudySpec
from personas.answering import Scene, answer
from personas.casting import cast
from personas.models import Persona
from personas.quotas import apportion

AUDIENCE = "Adults in Ohio who have seen a dentist in the past two years"
QUESTION = "How do you choose where to spend your money?"
AGES = {"25-44": 50, "45-70": 50}


class PlainPersona(BaseModel):
    name: FilledText
    story: FilledText


PLAIN = Template("benchmarks", "plain_persona", Role.PERSONA, PlainPersona, 300, creative=True)


@click.command(help=__doc__)
@click.option("--limit", type=click.IntRange(2), default=12, help="People.")
@click.option("--audience", default=AUDIENCE)
def main(limit: int, audience: str) -> None:
    with replaying() as llm:
        click.echo(json.dumps(measure(llm, audience, limit)))


def measure(llm: LLM, audience: str, size: int) -> Figures:
    panel = {"size": size, "quotas": {"age": AGES}}
    brief = {"title": "Cast", "goal": "Variety.", "questions": [QUESTION]}
    spec = StudySpec.model_validate(brief | {"audience": audience, "panel": panel})
    study = create_study(spec, owner(), started=False)
    cast(llm, study.panel, seed=0)
    people = list(study.panel.people.filter(error=""))
    plain = _plain_cast(llm, audience, size)
    click.echo("\n".join([p.story for p in people] + [p.story for p in plain]))

    # From the ages that people were given, and not from the seats that they were meant for.
    ages = Counter(spec.panel.group_of("age", person.attributes) or "" for person in people)
    stances = Counter(person.stance for person in people)
    unfilled = [apportion(AGES, size) - ages, apportion(spec.panel.stances, size) - stances]
    ours, theirs = _nearest(people), _nearest(plain)
    return {
        "model": str(llm.model(Role.PERSONA)),
        "people": len(people),
        "quota_error": sum(seats.total() for seats in unfilled),
        "repeated_names": len(people) - len({person.name for person in people}),
        **estimate("mean_nearest_cosine", np.mean, ours),
        "baseline_repeated_names": size - len({person.name for person in plain}),
        **estimate("baseline_mean_nearest_cosine", np.mean, theirs),
        **estimate("distance_ratio", _ratio, ours, theirs[: len(ours)]),
        "words_in_an_answer": sorted(len(_speak(llm, person).split()) for person in people),
    }


def _ratio(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> float:
    return float((1 - ours.mean()) / max(1 - theirs.mean(), 1e-6))


def _speak(llm: LLM, person: Persona) -> str:
    reply, _ = answer(llm, person, Scene(person.panel.now(), QUESTION), "answer")
    click.echo(f"{person} ({person.voice}) {reply.answer}")
    return reply.answer


def _plain_cast(llm: LLM, audience: str, size: int) -> list[PlainPersona]:
    afresh, prompt = LLM(llm.account_id, llm.models), PLAIN.fill(audience=audience)
    asked = digest([llm.model(Role.PERSONA), prompt.messages])
    return llm.map(Role.PERSONA, lambda n: afresh.ask(prompt, f"{asked}/{n}"), range(size))


def _nearest(people: Sequence[Persona | PlainPersona]) -> list[float]:
    """Without the names, which would make any two stories look unlike."""
    vectors = embed_queries(
        [re.sub("|".join(map(re.escape, p.name.split())), "X", p.story) for p in people]
    )
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, -1)
    return list(map(float, likeness.max(axis=1)))


if __name__ == "__main__":
    main()
