"""Throwaway copies of a study's people: they recall what the originals do, and keep nothing."""

from collections.abc import Callable, Collection
from typing import TypeVar

from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from interviews.concept import concept_heard
from interviews.models import Interview
from personas.answering import Scene
from personas.models import Memory
from personas.recall import recallable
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
    people = list((heard.filter(pk__in=only) if only else heard).order_by("stance", "pk"))
    size = min(len(people), MOST_COPIES)
    people = [people[n * len(people) // size] for n in range(size)]

    def as_a_copy(seat: int) -> T:
        memories = recallable(person := people[seat]).exclude(kind=Memory.Kind.CHOICE)
        scene = Scene(study.panel.now(), "", heard=concept_heard(study, person))
        step = f"control/{control.pk}/{person.pk}"
        return ask(Respondent(study.llm, person, memories, scene, step, study.pictures), seat)

    return {people[seat].pk: said for seat, said in each_seat(study.llm, as_a_copy, size).items()}


def each_seat(llm: LLM, ask: Callable[[int], T], seats: int) -> dict[int, T]:
    """Somebody for whom the model fails is left out. If it fails for all, so does the control."""

    def attempt(seat: int) -> T | Unusable:
        try:
            return ask(seat)
        except Unusable as error:
            return error

    answers = llm.map(Role.PERSONA, attempt, range(seats))
    if not (
        usable := {n: said for n, said in enumerate(answers) if not isinstance(said, Unusable)}
    ):
        raise Unusable(str(answers[0]) if answers else "There was nobody to ask.")
    return usable
