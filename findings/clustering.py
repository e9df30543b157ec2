"""Themes from a small model, which copies notes if it is shown many at once.

The embedder groups the notes, the model words each group, and repeats are dropped.
"""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np
from pydantic import BaseModel

from findings.judging import ForEach
from inference.catalog import Role
from inference.embeddings import Vectors, embed_queries
from inference.entailment import entailment
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import FilledText
from interviews.models import Study

FEWEST_GROUPS, MOST_GROUPS, NOTES_A_GROUP, SHOWN = 3, 9, 5, 4
IMPLIES = 2  # Log-odds.


class Claim(BaseModel):
    claim: FilledText


CLAIM = Template("findings", "claim", Role.ANALYST, Claim, max_tokens=80, prose=True)
ALIKE = ForEach("alike", Literal["same", "different"], tokens_each=12, sure=0.8)


def claims_of_clusters(llm: LLM, study: Study, notes: list[str], known: list[str]) -> list[str]:
    notes, claims = list(dict.fromkeys(notes)), []
    for group in _groups(embed_queries(notes)):
        shown = [notes[index] for index in group[:SHOWN]]
        prompt = CLAIM.fill(study=study, notes=shown)
        claims.append(llm.ask(prompt, f"study/{study.pk}/themes/{digest(shown)}").claim)
    themes: list[str] = []
    for claim in _most_general(list(dict.fromkeys(claims)), known):
        if not any(_alike(llm, study, theme, claim) for theme in known + themes):
            themes.append(claim)
    return themes


def _groups(vectors: Vectors) -> Iterator[list[int]]:
    """The largest first, each from its centre outwards. The note least like the rest comes last."""
    from sklearn.cluster import KMeans  # Only a worker needs it.
    from sklearn.preprocessing import normalize

    centred = normalize(vectors - vectors.mean(axis=0))  # Or the study's subject drowns the rest.
    number = min(
        MOST_GROUPS, len(vectors), max(FEWEST_GROUPS, math.ceil(len(vectors) / NOTES_A_GROUP))
    )
    fitted = KMeans(number, n_init=10, random_state=0).fit(centred)
    distance = fitted.transform(centred).min(axis=1)
    for label in np.argsort(-np.bincount(fitted.labels_), kind="stable"):
        yield sorted(np.flatnonzero(fitted.labels_ == label), key=distance.__getitem__)
    if len(vectors) > MOST_GROUPS * SHOWN:
        yield [int(np.argmin(vectors @ vectors.mean(axis=0)))]


def _most_general(claims: list[str], known: list[str]) -> list[str]:
    """A claim that implies another is a case of it, and would only split its count."""
    pairs = [(a, b) for a in claims for b in claims + known if a != b]
    pairs += [(b, a) for a in claims for b in known]
    implies = {pair for pair, odds in zip(pairs, entailment(pairs), strict=True) if odds > IMPLIES}
    kept = [a for a in claims if not any({(a, b), (b, a)} & implies for b in known)]
    for claim in sorted(kept, key=len, reverse=True):
        if any((claim, other) in implies for other in kept):
            kept.remove(claim)
    return kept


def _alike(llm: LLM, study: Study, *pair: str) -> bool:
    return "same" in ALIKE.ask(llm, ["\n".join(pair)], f"study/{study.pk}/themes")
