"""Whether something has been said before, by its words alone."""

import re
from collections.abc import Iterable

WORD = re.compile(r"[\u3040-\u9fff]|\w+")  # Chinese and Japanese put no space between words.
LEAST_NEWS = 2  # Words.
# Words that add nothing to a question, and those that people use when they have no more to say.
FILLER = frozenset(
    """a about an and any are can could did do for i in is it just like me my of oh on please
    really s so tell that the this to um was well were with you your anything care don else
    know m more much no not nothing remember said say sure t""".split()  # noqa: SIM905
)


def repeats(question: str, others: Iterable[str]) -> bool:
    return _words(question) in map(_words, others)


def adds_little(answer: str, before: Iterable[str]) -> bool:
    said = _words(answer)
    return len(said - _words(" ".join(before))) < max(LEAST_NEWS, len(said) / 4)


def share_said(claim: str, text: str) -> float:
    """Of the claim's words, by their first letters, so that `books` is `booking`."""
    wanted, there = ({word[:4] for word in _words(words)} for words in (claim, text))
    return len(wanted & there) / (len(wanted) or 1)


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.casefold())) - FILLER
