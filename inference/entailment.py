"""Whether one English sentence implies or contradicts another, by a classifier on this machine."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from inference.encoders import encode

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder

MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
REVISION = "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"


def contradiction(pairs: list[tuple[str, str]]) -> NDArray[np.float32]:
    """As log-odds. Each pair is read both ways: a mere change of subject fools only one."""
    entails, neutral, contradicts = _logits(pairs + [pair[::-1] for pair in pairs])
    return np.asarray((contradicts - np.logaddexp(entails, neutral)).reshape(2, -1).mean(axis=0))


def entailment(pairs: list[tuple[str, str]]) -> NDArray[np.float32]:
    """As log-odds that the first of each pair implies the second."""
    entails, neutral, contradicts = _logits(pairs)
    return np.asarray(entails - np.logaddexp(neutral, contradicts))


def _logits(pairs: list[tuple[str, str]]) -> NDArray[np.float32]:
    return np.asarray(encode(_classify, MODEL, pairs) if pairs else []).reshape(-1, 3).T


def _classify(model: str, folder: str, pairs: list[tuple[str, str]]) -> NDArray[np.float32]:
    return np.asarray(_classifier(model, folder).predict(pairs))


@cache
def _classifier(model: str, folder: str) -> "CrossEncoder":
    import torch
    from sentence_transformers import CrossEncoder

    # Half precision is twice as fast where the CPU has it, and many times slower elsewhere.
    dtype = "bfloat16" if torch.cpu.get_capabilities().get("avx512_bf16") else "float32"
    return CrossEncoder(
        model, revision=REVISION, cache_folder=folder, device="cpu", model_kwargs={"dtype": dtype}
    )
