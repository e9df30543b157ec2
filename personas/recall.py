"""Choosing the memories that bear on a question: by relevance, recency and importance."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet, Value
from numpy.typing import NDArray
from pgvector.django import CosineDistance

from inference import embeddings
from personas.memory import embed_next
from personas.models import Memory, Persona, Terms

Signal = NDArray[np.float64]

HOURLY_DECAY = 0.995
WORD_MATCH_WEIGHT = 0.5  # Against 1 for the cosine, both as z-scores.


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
    distance = CosineDistance("embedding", embeddings.embed_queries([cue])[0])
    rows = among.filter(embedding_model=embeddings.MODEL).values_list(
        "pk", distance, "terms", "recalled_at", "importance"
    )
    ids, distances, terms, recalled_at, importance = zip(*rows, strict=True)
    cue_terms = among.values_list(Terms(Value(cue)), flat=True)[0]
    match = _z(-np.array(distances)) + WORD_MATCH_WEIGHT * _z(_word_match(cue_terms, terms))
    relevance = 1 - (match.max() - match) / (np.ptp(match) or 1)
    recency = [_recency(then, now) for then in recalled_at]
    return ids, np.column_stack([relevance, recency, np.array(importance) / 10])


def _recency(recalled_at: datetime, now: datetime) -> float:
    return math.pow(HOURLY_DECAY, max(0, (now - recalled_at).total_seconds()) / 3600)


def _word_match(cue: list[str], memories: Sequence[list[str]]) -> Signal:
    """BM25, with each word counted once in a memory."""
    found = np.array([[term in terms for term in cue] for terms in map(set, memories)], float)
    holders = found.sum(axis=0)
    rarity = np.log1p((len(memories) - holders + 0.5) / (holders + 0.5))
    length = np.array([len(terms) for terms in memories])
    match: Signal = found @ rarity / (1 + 1.2 * (0.25 + 0.75 * length / (length.mean() or 1)))
    return match


def _z(signal: Signal) -> Signal:
    return (signal - float(signal.mean())) / (float(signal.std()) or 1)
