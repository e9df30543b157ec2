"""Choosing the memories that bear on a question: by relevance, recency and importance."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import (
    BooleanField,
    ExpressionWrapper,
    F,
    FloatField,
    Func,
    Q,
    QuerySet,
    TextField,
    Value,
)
from pgvector.django import CosineDistance

from inference import embeddings
from inference.text import count_tokens
from personas.models import Memory, Persona, Terms
from personas.relevance import Signal, Stream, relevance
from personas.vectors import embed_next

HOURLY_DECAY = 0.995
MOST_UNRANKED = 30


class Scores(NamedTuple):
    relevance: float | None  # None when all fitted, and so nothing was ranked.
    recency: float
    importance: float


Weights = tuple[float, float, float]  # In the order of the scores.
# With equal weights, whatever was said last crowds out old evidence.
RELEVANCE_LEADS = (1, 0.04, 0.08)
EQUAL_WEIGHTS = (1, 1, 1)  # Park et al. 2023.
RELEVANCE_ONLY = (1, 0, 0)


class Recalled(NamedTuple):
    memory: Memory
    scores: Scores


class Seconds(Func):
    template = "date_part('epoch', %(expressions)s)"
    output_field = FloatField()


class Spaced(Func):
    template = "' ' || array_to_string(%(expressions)s, ' ') || ' '"
    output_field = TextField()


def recallable(persona: Persona) -> QuerySet[Memory]:
    return Memory.objects.filter(persona=persona.pk, excluded=False).defer("embedding", "terms")


def recall(
    among: QuerySet[Memory],
    cue: str,
    now: datetime,
    limit: int,
    weights: Weights = RELEVANCE_LEADS,
    room: int = 0,
) -> list[Recalled]:
    """The best few of one person's memories, best first. It changes nothing that they remember.

    If all fit in `room` tokens there is nothing to choose, and nobody waits for an embedding.
    """
    most = max(limit, MOST_UNRANKED if room > 0 else 0)
    memories = list(among[: most + 1])
    fit = len(memories) <= most and sum(count_tokens(str(memory)) for memory in memories) <= room
    if len(memories) > limit and not fit:
        return rank(among, cue, now, limit, weights)
    recency = _recency([memory.recalled_at.timestamp() for memory in memories], now).tolist()
    return [
        Recalled(memory, Scores(None, fresh, memory.importance / 10))
        for memory, fresh in zip(memories, recency, strict=True)
    ][::-1]


def rank(
    among: QuerySet[Memory], cue: str, now: datetime, limit: int, weights: Weights
) -> list[Recalled]:
    while embed_next(among):
        pass
    ids, scores = _score(among, cue, now)
    best = np.argsort(-(scores @ weights), kind="stable")[:limit]
    memories = among.in_bulk([ids[row] for row in best])
    return [
        Recalled(memories[ids[row]], Scores(*scores[row].round(3).tolist()))
        for row in best
        if ids[row] in memories  # It may have been flagged meanwhile.
    ]


def refresh(recalled: Sequence[Recalled], now: datetime) -> None:
    """Only the person's own recall keeps a memory fresh."""
    if ids := [item.memory.pk for item in recalled]:
        Memory.objects.filter(pk__in=ids).update(recalled_at=now)


def _score(among: QuerySet[Memory], cue: str, now: datetime) -> tuple[Sequence[int], Signal]:
    """Each memory's three signals, from 0 to 1. An exact search: an index would drop rows."""
    model = embeddings.memory_model()
    columns = {
        "ids": F("pk"),
        "recalled": Seconds("recalled_at"),
        "weights": F("importance"),
        "distances": CosineDistance("embedding", _embedded(cue, model)),
        "words": Spaced("terms"),
        "made": Seconds("made_at"),
        "asks": ExpressionWrapper(Q(text__contains="?"), BooleanField()),
    }
    # As arrays, because ten thousand row objects would set off the garbage collector.
    ids, recalled, importance, *stream = (
        among.filter(embedding_model=model)
        .aggregate(**{name: ArrayAgg(column, order_by="pk") for name, column in columns.items()})
        .values()
    )
    cue_terms = among.values_list(Terms(Value(cue)), flat=True)[0]
    match = relevance(cue, cue_terms, Stream(*stream))
    return ids, np.column_stack([match, _recency(recalled, now), np.array(importance) / 10])


@lru_cache(1_000)
def _embedded(cue: str, model: str) -> embeddings.Vectors:
    """Everybody is asked the same question, and the Director and the Critic share an answer."""
    return np.asarray(embeddings.embed_queries([cue], model)[0])


def _recency(recalled_seconds: Sequence[float], now: datetime) -> Signal:
    hours: Signal = (now.timestamp() - np.array(recalled_seconds)).clip(0) / 3600
    return HOURLY_DECAY**hours
