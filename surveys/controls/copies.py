"""Throwaway copies of a study's people: they recall what the originals do, and keep nothing."""

from collections.abc import Callable, Collection
from typing import TypeVar

from inference.catalog import Role
from inference.errors import Unusable
from interviews.concept import concept_heard
from interviews.models import Interview
from personas.answering import Scene
from personas.models import Memory
from personas.recall import recallable
from personas.strata import in_strata
from surveys.asking import Respondent
from surveys.models import Control

T = TypeVar("T")

MOST_COPIES = 50


def with_each_copy(
    control: Control, ask: Callable[[Respondent, int], T], only: Collection[int] = ()
) -> dict[int, T]:
    """`ask` is also given a seat, to rotate by. No copy remembers a survey's answers."""
    study = control.study
    heard = study.panel.people.filter(interviews__state=Interview.State.DONE).distinct()
    people = in_strata(list(heard.filter(pk__in=only) if only else heard))
    if not (size := min(len(people), MOST_COPIES)):
        raise Unusable("There was nobody to ask.")
    people = [people[n * len(people) // size] for n in range(size)]

    def as_a_copy(seat: int) -> T:
        memories = recallable(person := people[seat]).exclude(kind=Memory.Kind.CHOICE)
        scene = Scene(study.panel.now(), "", heard=concept_heard(study, person))
        step = f"control/{control.pk}/{person.pk}"
        return ask(Respondent(study.llm, person, memories, scene, step, study.pictures), seat)

    said = study.llm.map_usable(Role.PERSONA, as_a_copy, range(size))
    return {people[seat].pk: answer for seat, answer in said}
