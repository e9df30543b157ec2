"""Text to vectors. The first use imports torch, so only workers should come here."""

import threading
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from inference.errors import Halted

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

MODEL = "intfloat/e5-small-v2"
REVISION = "ffb93f3bd4047442299a41ebb6fa998a38507c52"

Vectors = NDArray[np.float32]

_busy = threading.Lock()  # The tokenizer is not thread-safe, and torch uses every core anyway.


def embed_passages(texts: list[str]) -> Vectors:
    return _embed("passage: ", texts)


def embed_queries(texts: list[str]) -> Vectors:
    return _embed("query: ", texts)


def _embed(prefix: str, texts: list[str]) -> Vectors:
    with _busy:
        vectors = _embedder().encode(
            texts, prompt=prefix, normalize_embeddings=True, show_progress_bar=False
        )
    return np.asarray(vectors)


@cache
def _embedder() -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    folder = str(settings.CACHE / "embedders")
    try:
        return SentenceTransformer(MODEL, revision=REVISION, cache_folder=folder, device="cpu")
    except OSError as error:
        raise Halted(f"{MODEL} could not be downloaded. Check the network and disk.") from error
