"""Whether one English sentence implies or contradicts another, by a classifier on this machine."""

import threading
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from inference.errors import Halted

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder

MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
REVISION = "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"

_busy = threading.Lock()  # The tokenizer is not thread-safe, and torch uses every core anyway.


def contradiction(pairs: list[tuple[str, str]]) -> NDArray[np.float32]:
    """As log-odds. Each pair is read both ways: a mere change of subject fools only one."""
    entails, neutral, contradicts = _logits(pairs + [pair[::-1] for pair in pairs])
    return np.asarray((contradicts - np.logaddexp(entails, neutral)).reshape(2, -1).mean(axis=0))


def entailment(pairs: list[tuple[str, str]]) -> NDArray[np.float32]:
    """As log-odds that the first of each pair implies the second."""
    entails, neutral, contradicts = _logits(pairs)
    return np.asarray(entails - np.logaddexp(neutral, contradicts))


def _logits(pairs: list[tuple[str, str]]) -> NDArray[np.float32]:
    with _busy:
        logits = _classifier().predict(pairs, show_progress_bar=False) if pairs else []
    return np.asarray(logits).reshape(-1, 3).T


@cache
def _classifier() -> "CrossEncoder":
    import torch
    from sentence_transformers import CrossEncoder

    # Half precision is twice as fast where the CPU has it, and many times slower elsewhere.
    dtype = "bfloat16" if torch.cpu.get_capabilities().get("avx512_bf16") else "float32"
    try:
        return CrossEncoder(
            MODEL,
            revision=REVISION,
            cache_folder=str(settings.CACHE / "embedders"),
            device="cpu",
            model_kwargs={"dtype": dtype},
        )
    except OSError as error:
        raise Halted(f"{MODEL} could not be downloaded. Check the network and disk.") from error
