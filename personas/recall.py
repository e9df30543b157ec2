"""Choosing the memories that bear on a question: by relevance, recency and importance."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import (
    BooleanField,
    DateField,
    ExpressionWrapper,
    Func,
    Q,
    QuerySet,
    TextField,
    Value,
)
from django.db.models.functions import Cast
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


def recallable(persona: Persona) -> QuerySet[Memory]:
    return persona.memories.filter(excluded=False).defer("embedding", "terms")


def recall(
    among: QuerySet[Memory], cue: str, now: datetime, limit: int, weights: Weights = RELEVANCE_LEADS
) -> list[Recalled]:
    """The best few of one person's memories, best first. It changes nothing that they remember."""
    few = list(among[: limit + 1])
    if len(few) > limit:
        return rank(among, cue, now, limit, weights)
    return [
        Recalled(memory, Scores(None, _recency(memory.recalled_at, now), memory.importance / 10))
        for memory in reversed(few)
    ]


def rank(
    among: QuerySet[Memory], cue: str, now: datetime, limit: int, weights: Weights
) -> list[Recalled]:
    if not among.exists():
        return []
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
    rows = among.filter(embedding_model=embeddings.MODEL).values_list(
        "pk",
        "recalled_at",
        "importance",
        CosineDistance("embedding", embeddings.embed_queries([cue])[0]),
        Func(
            "terms",
            template="' ' || array_to_string(%(expressions)s, ' ') || ' '",
            output_field=TextField(),
        ),
        Cast("made_at", DateField()),
        ExpressionWrapper(Q(text__contains="?"), BooleanField()),
    )
    ids, recalled_at, importance, *stream = zip(*rows.order_by("pk"), strict=True)
    cue_terms = among.values_list(Terms(Value(cue)), flat=True)[0]
    recency = [_recency(then, now) for then in recalled_at]
    match = relevance(cue, cue_terms, Stream(*stream))
    return ids, np.column_stack([match, recency, np.array(importance) / 10])


def _recency(recalled_at: datetime, now: datetime) -> float:
    return math.pow(HOURLY_DECAY, max(0, (now - recalled_at).total_seconds()) / 3600)
