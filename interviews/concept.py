"""What a person knows of the concept, and keeping it out of mind where it does not belong."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from interviews.models import Study, Turn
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
    """Less the concept, all that was said from its showing on, and choices about other ideas."""
    own = Turn.objects.filter(interview__persona=OuterRef("interview__persona"))
    shown = own.filter(pk__lte=OuterRef("pk"), shows_concept=True)
    said = Turn.objects.filter(Exists(shown))
    about = Q(question__startswith=OF_AN_IDEA) & ~Q(question__contains=f"({but}): ")
    about |= Q(Exists(said.filter(memory=OuterRef("pk"))))
    about |= Q(Exists(said.filter(memory__insights=OuterRef("pk"))))  # Reflected on, or heard.
    if concept:
        about |= Q(kind=Memory.Kind.OBSERVATION, text__endswith=concept)
    return memories.exclude(about)
