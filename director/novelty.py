"""Whether something has been said before. It goes by letters, so it needs no model or language."""

import re
from collections.abc import Iterable

SAME = 0.7  # The share of two questions' pieces that both have.
LEAST_NEWS = 16  # Pieces, which is about four words.


def repeats(question: str, others: Iterable[str]) -> bool:
    mine = _pieces(question)
    return any(len(mine & other) >= SAME * len(mine | other) for other in map(_pieces, others))


def adds_little(answer: str, before: Iterable[str]) -> bool:
    new = _pieces(answer) - _pieces(" ".join(before))
    return len(new) < max(LEAST_NEWS, len(_pieces(answer)) / 4)


def _pieces(text: str) -> set[str]:
    """Each run of three letters, whatever the case and punctuation."""
    letters = " ".join(re.findall(r"\w+", text.casefold()))
    return {letters[start : start + 3] for start in range(len(letters) - 2)}
