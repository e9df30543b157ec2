"""Finding answers across a study's transcripts."""

from django.db.models import Q, Value

from inference.text import clean
from interviews.models import Study, Turns
from personas.models import Memory, Terms
from personas.recall import RELEVANCE_ONLY, rank

NEAREST, MOST_WORDS = 30, 12


def roots(study: Study, query: str) -> list[str]:
    """Each word without its ending, so that `invoices` finds `invoice`."""
    if not (words := clean(query).lower().split()[:MOST_WORDS]):
        return []
    stems = Study.objects.values_list(*(Terms(Value(word)) for word in words)).get(pk=study.pk)
    cut = (found[0].removesuffix("i") if len(found) == 1 else "" for found in stems)  # `studi`.
    return [
        root if len(root) > 3 and word.startswith(root) else word
        for word, root in zip(words, cut, strict=True)
    ]


def by_words(study: Study, words: list[str]) -> list[int]:
    """Every word must be in the answer, its question or the speaker's name."""
    turns = study.turns.order_by("pk")
    for word in words:
        named = Q(interview__persona__name__icontains=word)
        turns = turns.filter(Q(answer__icontains=word) | Q(question__icontains=word) | named)
    return list(turns.values_list("pk", flat=True))


def by_meaning(study: Study, query: str, among: Turns | None = None) -> list[int]:
    """Nearest first. It embeds, so it belongs in a worker."""
    said = Memory.objects.filter(persona__panel=study.panel, kind=Memory.Kind.STATEMENT)
    said = said if among is None else said.filter(turn__in=among)
    if not said.exists():
        return []
    nearest = rank(said, query, study.panel.now(), NEAREST, RELEVANCE_ONLY)
    return [memory.turn.pk for memory, _ in nearest]
