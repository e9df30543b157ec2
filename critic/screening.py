"""Contradictions for a small model, which is near chance at finding them itself.

Both sides are cut into short claims. The embedder pairs those on one subject, and a classifier
reads each pair.
"""

import re

import numpy as np
import py3langid

from critic.case import Case, Known, Suspect
from inference.embeddings import embed_queries
from inference.entailment import contradiction
from inference.text import batches, sentences

CLAIM_TOKENS, FEWEST_WORDS, NEAREST_PAIRS = 60, 4, 3
# Statements on one subject need less to count as a clash. `benchmarks.critic` measures these.
USUAL_LIKENESS, LIKENESS_WEIGHT, CLASH = 0.8, 50, 4
THEMSELVES = re.compile(r"\b(I|me|we|us)\b", re.IGNORECASE)
SOMEBODY_ELSE = re.compile(r"\b(he|she)\b", re.IGNORECASE)


def screen(case: Case) -> list[Suspect]:
    """The likeliest first."""
    said = list(filter(_is_a_claim, case.sentences))
    known = [(index, claim) for index, item in enumerate(case.known) for claim in _claims(item)]
    if not said or not known or py3langid.classify(case.answer)[0] != "en":
        return []  # The classifier reads only English.
    likeness = embed_queries(said) @ embed_queries([claim for _, claim in known]).T
    nearest = np.argsort(-likeness, axis=None)[:NEAREST_PAIRS]
    rows, columns = np.unravel_index(nearest, likeness.shape)
    pairs = [(said[row], known[column][1]) for row, column in zip(rows, columns, strict=True)]
    clash = contradiction(pairs) + LIKENESS_WEIGHT * (likeness[rows, columns] - USUAL_LIKENESS)
    return [
        Suspect(said[rows[pair]], known[columns[pair]][0])
        for pair in np.argsort(-clash)
        if clash[pair] > CLASH
    ]


def _is_a_claim(sentence: str) -> bool:
    """Out of its context, a fragment or a sentence about somebody else is misread."""
    their_own = THEMSELVES.search(sentence) or not SOMEBODY_ELSE.search(sentence)
    return bool(their_own) and len(sentence.split()) >= FEWEST_WORDS


def _claims(known: Known) -> list[str]:
    """A sentence or two each, after the question, without which "Never" says nothing."""
    pieces = batches((span.text for span in sentences(known.text)), CLAIM_TOKENS)
    return [" ".join([known.question, *piece]).strip() for piece in pieces]
