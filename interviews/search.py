"""Finding answers across a study's transcripts. Each gives the ids of turns."""

from interviews.models import Study, Turn
from personas.models import Memory
from personas.recall import RELEVANCE_ONLY, rank

NEAREST = 30


def by_words(study: Study, words: list[str]) -> list[int]:
    turns = Turn.objects.filter(interview__wave__study=study).order_by("pk")
    for word in words:
        turns = turns.filter(answer__icontains=word)
    return list(turns.values_list("pk", flat=True))


def by_meaning(study: Study, query: str) -> list[int]:
    """Nearest first. It embeds, so it belongs in a worker."""
    said = Memory.objects.filter(persona__panel=study.panel, kind=Memory.Kind.STATEMENT)
    nearest = rank(said, query, study.panel.now(), NEAREST, RELEVANCE_ONLY)
    return [memory.turn.pk for memory, _ in nearest]
