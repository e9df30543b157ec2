"""Writing to the memory stream."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef

from inference.text import sentences
from personas.models import Memory, Persona

BACKGROUND_IMPORTANCE = 6


def remember(
    persona: Persona,
    kind: Memory.Kind,
    text: str,
    importance: int,
    at: datetime,
    question: str = "",
) -> Memory:
    return persona.memories.create(
        kind=kind, question=question, text=text, importance=importance, made_at=at, recalled_at=at
    )


def remember_stories(people: Iterable[Persona], at: datetime) -> None:
    """Each sentence of a story is a memory, so that it can be recalled and cited alone."""
    Memory.objects.bulk_create(
        (
            Memory(
                persona=person,
                kind=Memory.Kind.BACKGROUND,
                text=sentence.text,
                importance=BACKGROUND_IMPORTANCE,
                made_at=at,
                recalled_at=at,
            )
            for person in people
            for sentence in sentences(person.story)
        ),
        batch_size=1_000,
    )


def set_excluded(memory: Memory, excluded: bool) -> None:
    """Take a memory out of recall, or put it back, with the reflections that rest on it."""
    Memory.objects.filter(pk=memory.pk).update(excluded=excluded)
    memory.insights.update(
        excluded=Exists(Memory.objects.filter(insights=OuterRef("pk"), excluded=True))
    )
