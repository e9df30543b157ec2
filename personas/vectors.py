"""Memories are embedded late: when a ranking needs them, or the worker is idle."""

from django.db.models import QuerySet

from inference import embeddings
from personas.models import Memory

EMBEDDING_BATCH = 32


def embed_next(memories: QuerySet[Memory]) -> int:
    """Embed one batch of those that lack the current model's vector, and say how many."""
    model = embeddings.memory_model()
    waiting = memories.exclude(embedding_model=model)
    if batch := list(waiting.only("kind", "question", "text")[:EMBEDDING_BATCH]):
        vectors = embeddings.embed_passages(list(map(_gist, batch)), model)
        for memory, vector in zip(batch, vectors, strict=True):
            memory.embedding, memory.embedding_model = vector, model
        Memory.objects.bulk_update(batch, ["embedding", "embedding_model"])
    return len(batch)


def _gist(memory: Memory) -> str:
    """A real interviewer's rambling question would drown each part of a long answer."""
    return memory.text if memory.kind == Memory.Kind.REAL else str(memory)
