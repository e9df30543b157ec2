"""Choosing the memories that bear on a question: by relevance, recency and importance."""

from collections.abc import Sequence
from datetime import datetime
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
from personas.memory import embed_next
from personas.models import Memory, Persona, Terms
from personas.relevance import Signal, Stream, relevance

HOURLY_DECAY = 0.995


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
    return persona.memories.filter(excluded=False).defer("embedding", "terms")


def recall(
    among: QuerySet[Memory], cue: str, now: datetime, limit: int, weights: Weights = RELEVANCE_LEADS
) -> list[Recalled]:
    """The best few of one person's memories, best first. It changes nothing that they remember."""
    few = list(among[: limit + 1])
    if len(few) > limit:
        return rank(among, cue, now, limit, weights)
    recency = _recency([memory.recalled_at.timestamp() for memory in few], now).tolist()
    return [
        Recalled(memory, Scores(None, fresh, memory.importance / 10))
        for memory, fresh in zip(few, recency, strict=True)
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
    Memory.objects.filter(pk__in=[item.memory.pk for item in recalled]).update(recalled_at=now)


def _score(among: QuerySet[Memory], cue: str, now: datetime) -> tuple[Sequence[int], Signal]:
    """Each memory's three signals, from 0 to 1. An exact search: an index would drop rows."""
    columns = {
        "ids": F("pk"),
        "recalled": Seconds("recalled_at"),
        "weights": F("importance"),
        "distances": CosineDistance("embedding", embeddings.embed_queries([cue])[0]),
        "words": Spaced("terms"),
        "made": Seconds("made_at"),
        "asks": ExpressionWrapper(Q(text__contains="?"), BooleanField()),
    }
    # As arrays, because ten thousand row objects would set off the garbage collector.
    ids, recalled, importance, *stream = (
        among.filter(embedding_model=embeddings.MODEL)
        .aggregate(**{name: ArrayAgg(column, order_by="pk") for name, column in columns.items()})
        .values()
    )
    cue_terms = among.values_list(Terms(Value(cue)), flat=True)[0]
    match = relevance(cue, cue_terms, Stream(*stream))
    return ids, np.column_stack([match, _recency(recalled, now), np.array(importance) / 10])


def _recency(recalled_seconds: Sequence[float], now: datetime) -> Signal:
    hours: Signal = (now.timestamp() - np.array(recalled_seconds)).clip(0) / 3600
    return HOURLY_DECAY**hours
