"""The script, and people who have lived through it. Their words are written, so that all the
variants start from the same past; their memory stream and reflections are the product's own."""

import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import yaml
from pydantic import BaseModel

from inference.llm import LLM
from interviews.spec import PersonSpec
from personas.answering import Exchange
from personas.memory import remember, remember_stories
from personas.models import Memory, Panel, Persona
from personas.reflection import THRESHOLD, reflect, remember_insights

BEGAN = datetime(2026, 3, 2, 10, tzinfo=UTC)
LATER = BEGAN + timedelta(weeks=3, hours=1)


class Fact(BaseModel):
    asked: str
    said: str
    later: str
    values: list[str]


class Script(BaseModel):
    people: list[PersonSpec]
    facts: list[Fact]
    small_talk: dict[str, str]
    just_now: dict[str, str]
    views: list[str]
    pressure: list[str]


SCRIPT = Script(**yaml.safe_load(Path(__file__).with_name("script.yaml").read_bytes()))


class Past(NamedTuple):
    person: Persona
    exchanges: list[Exchange]
    planted: list[tuple[Fact, str]]  # Each with this person's value.


def live(llm: LLM, number: int) -> Past:
    """The facts come first, and then forty turns on nearby subjects, and three weeks."""
    spec, rng = SCRIPT.people[number], random.Random(number)
    person = Panel.objects.create().people.create(
        name=spec.name, stance=spec.stance, story=spec.about
    )
    remember_stories([person], BEGAN)
    planted = [(fact, fact.values[number]) for fact in SCRIPT.facts]
    script = [(fact.asked, fact.said.format(value)) for fact, value in planted]
    script += SCRIPT.small_talk.items()
    exchanges, fresh = [], []
    for minute, (asked, said) in enumerate(script):
        now = BEGAN + timedelta(minutes=minute)
        fresh.append(remember(person, Memory.Kind.STATEMENT, said, rng.randint(2, 6), now, asked))
        exchanges.append(Exchange(asked, fresh[-1]))
        if sum(m.importance for m in fresh) >= THRESHOLD or len(exchanges) == len(script):
            remember_insights(person, reflect(llm, person, fresh), now)
            fresh = []
    for asked, said in SCRIPT.just_now.items():
        statement = remember(person, Memory.Kind.STATEMENT, said, rng.randint(1, 3), LATER, asked)
        exchanges.append(Exchange(asked, statement))
    return Past(person, exchanges, planted)
