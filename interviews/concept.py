"""What a person knows of the concept, and keeping it out of mind where it does not belong."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from interviews.models import Study
from personas.memory import remember
from personas.models import Memory, Persona

IMPORTANCE = 5
OF_AN_IDEA = "Of an idea that you "


def concept_heard(study: Study, person: Persona) -> str:
    shown = person.memories.filter(kind=Memory.Kind.OBSERVATION, text=study.concept)
    return study.concept if study.concept and shown.exists() else ""


def hear_concept(study: Study, person: Persona, now: datetime) -> None:
    if not concept_heard(study, person):
        remember(person, Memory.Kind.OBSERVATION, study.concept, IMPORTANCE, now)


def of_an_idea(idea: str, ask: str, tried: bool) -> str:
    """A closed question, as it is remembered."""
    return f"{OF_AN_IDEA}{'were given' if tried else 'only heard described'} ({idea}): {ask}"


def without_ideas(memories: QuerySet[Memory], concept: str, but: str = "") -> QuerySet[Memory]:
    """Less the concept, all that was said since its showing, and choices about other ideas."""
    about = Q(question__startswith=OF_AN_IDEA)
    if concept:
        own = Memory.objects.filter(persona=OuterRef("persona"), kind=Memory.Kind.OBSERVATION)
        shown = own.filter(text=concept, pk__lt=OuterRef("pk"))
        said = Memory.objects.filter(
            Exists(shown), kind__in=[Memory.Kind.STATEMENT, Memory.Kind.CHOICE]
        )
        about |= Q(Exists(said.filter(pk=OuterRef("pk"))))
        about |= Q(Exists(said.filter(insights=OuterRef("pk"))))  # Reflected on, or heard.
        about |= Q(kind=Memory.Kind.OBSERVATION, text__endswith=concept)
    return memories.exclude(about & ~Q(question__contains=f"({but}): "))
