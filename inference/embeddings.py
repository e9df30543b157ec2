"""Text to vectors. The first use starts a process with torch, so only workers should come here."""

import os
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from inference.encoders import encode

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

MODEL = "intfloat/e5-small-v2"
REVISION = "ffb93f3bd4047442299a41ebb6fa998a38507c52"

Vectors = NDArray[np.float32]


def memory_model() -> str:
    """The one that memories are embedded with. Thresholds elsewhere hold only for the default."""
    return os.environ.get("GREENROOM_EMBEDDER", "").strip() or MODEL


def embed_passages(texts: list[str], model: str = MODEL) -> Vectors:
    return encode(_embed, model, "passage", texts)


def embed_queries(texts: list[str], model: str = MODEL) -> Vectors:
    return encode(_embed, model, "query", texts)


def _embed(model: str, folder: str, kind: str, texts: list[str]) -> Vectors:
    embedder = _embedder(model, folder)
    embed = embedder.encode_query if kind == "query" else embedder.encode_document
    prefix = f"{kind}: " if "e5-" in model else None  # That family does not declare its own.
    return np.asarray(embed(texts, prompt=prefix, normalize_embeddings=True))


@cache
def _embedder(model: str, folder: str) -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    revision = REVISION if model == MODEL else None
    return SentenceTransformer(model, revision=revision, cache_folder=folder, device="cpu")
