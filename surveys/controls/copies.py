"""Throwaway copies of a study's people: they recall what the originals do, and keep nothing."""

from collections.abc import Callable
from typing import TypeVar

from inference.catalog import Role
from interviews.models import Interview
from personas.answering import Scene
from personas.models import Memory
from personas.recall import recallable
from surveys.asking import Respondent
from surveys.models import Control

T = TypeVar("T")

MOST_COPIES = 50


def with_each_copy(control: Control, ask: Callable[[Respondent, int], T]) -> dict[int, T]:
    """`ask` is also given a seat, to rotate by. No copy remembers a survey's answers."""
    study = control.study
    heard = study.panel.people.filter(interviews__state=Interview.State.DONE).distinct()
    people = list(heard.order_by("stance", "pk"))
    people = (
        [people[n * len(people) // MOST_COPIES] for n in range(MOST_COPIES)]
        if people[MOST_COPIES:]
        else people
    )

    def as_a_copy(seat: int) -> T:
        person, scene = people[seat], Scene(study.panel.now(), "")
        memories = recallable(person).exclude(
            kind__in=[Memory.Kind.CHOICE, Memory.Kind.OBSERVATION]
        )
        step = f"control/{control.pk}/{person.pk}"
        return ask(Respondent(study.llm, person, memories, scene, step, study.pictures), seat)

    answers = study.llm.map(Role.PERSONA, as_a_copy, range(len(people)))
    return {person.pk: answer for person, answer in zip(people, answers, strict=True)}
