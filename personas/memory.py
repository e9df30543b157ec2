"""Writing to the memory stream."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef

from inference.text import sentences
from personas.models import Memory, Persona

BACKGROUND_IMPORTANCE = 6


def new_memory(
    persona: Persona, kind: Memory.Kind, text: str, importance: int, at: datetime, **more: object
) -> Memory:
    """Not stored yet, so that many can be stored at once."""
    dates = {"made_at": at, "recalled_at": at}
    return Memory(persona=persona, kind=kind, text=text, importance=importance, **dates, **more)


def remember(
    persona: Persona,
    kind: Memory.Kind,
    text: str,
    importance: int,
    at: datetime,
    question: str = "",
) -> Memory:
    (memory := new_memory(persona, kind, text, importance, at, question=question)).save()
    return memory


def remember_stories(people: Iterable[Persona], at: datetime) -> None:
    """Each sentence of a story is a memory, so that it can be recalled and cited alone."""
    told = ((person, "", text) for person in people for text in _parts(person))
    _remember_all(told, Memory.Kind.BACKGROUND, at)


def remember_interview(twin: Persona, said: Iterable[tuple[str, str]], at: datetime) -> None:
    """The real person's own words, each after the question that they were asked."""
    _remember_all(((twin, question, text) for question, text in said), Memory.Kind.REAL, at)


def remember_choices(person: Persona, said: Iterable[tuple[str, str]], at: datetime) -> None:
    _remember_all(((person, asked, text) for asked, text in said), Memory.Kind.CHOICE, at)


def remember_hearing(heard: Sequence[tuple[Memory, Memory]]) -> None:
    """Each new memory rests on the speaker's own, so that a flag on that takes it out of recall."""
    Memory.objects.bulk_create(memory for memory, _ in heard)
    link = Memory.evidence.through
    link.objects.bulk_create(link(from_memory=memory, to_memory=said) for memory, said in heard)


def _parts(person: Persona) -> list[str]:
    match person.origin:
        case Persona.Origin.ROW:
            return person.story.splitlines()
        case Persona.Origin.TWIN:
            return []
    return [sentence.text for sentence in sentences(person.story)]


def _remember_all(
    told: Iterable[tuple[Persona, str, str]], kind: Memory.Kind, at: datetime
) -> None:
    memories = (
        new_memory(person, kind, text, BACKGROUND_IMPORTANCE, at, question=asked)
        for person, asked, text in told
    )
    Memory.objects.bulk_create(memories, batch_size=1_000)


def set_excluded(memory: Memory, excluded: bool) -> None:
    """Take a memory out of recall, or put it back, with the memories that rest on it."""
    Memory.objects.filter(pk=memory.pk).update(excluded=excluded)
    memory.insights.update(
        excluded=Exists(Memory.objects.filter(insights=OuterRef("pk"), excluded=True))
    )
