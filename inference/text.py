"""Cleaning, measuring and splitting the text that goes to and from models."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple, TypeVar

from pydantic import AfterValidator

T = TypeVar("T")

UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
SENTENCE_END = re.compile(
    r"""(?<!\b[A-Z])(?<!\b(?:Dr|Mr|Ms|St|vs))(?<!\bMrs)(?<!\b(?:e\.g|i\.e))
        [.!?…]+["'”’)]*(?=\s+[^\sa-z])
      | [。！？]+[」』”]*
      | \n""",
    re.VERBOSE,
)


def storable(text: str) -> str:
    """Without what databases, terminals and documents cannot hold."""
    return UNPRINTABLE.sub("", text)


def clean(text: str) -> str:
    return storable("\n".join(text.splitlines())).strip()


def _filled(text: str) -> str:
    if not text:
        raise ValueError("is empty")
    return text


Text = Annotated[str, AfterValidator(clean)]
FilledText = Annotated[Text, AfterValidator(_filled)]


def count_tokens(text: str) -> int:
    """An estimate on the high side, since some servers cut a long prompt without a word."""
    return len(text.encode()) // 3 + 4


class Span(NamedTuple):
    start: int
    end: int
    text: str


def sentences(text: str) -> list[Span]:
    ends = [match.end() for match in SENTENCE_END.finditer(text)]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if sentence := text[start:end].strip():
            begins = text.index(sentence, start)
            spans.append(Span(begins, begins + len(sentence), sentence))
    return spans


def batches(items: Iterable[T], budget: int, text: Callable[[T], str] = str) -> Iterator[list[T]]:
    """Runs of items that each fit a token budget. An item too large for it goes alone."""
    batch: list[T] = []
    used = 0
    for item in items:
        size = count_tokens(text(item))
        if batch and used + size > budget:
            yield batch
            batch, used = [], 0
        batch.append(item)
        used += size
    if batch:
        yield batch


def leading(items: Iterable[T], budget: int, text: Callable[[T], str] = str) -> list[T]:
    """The first items, as many as fit a token budget."""
    first = next(batches(items, budget, text), [])
    return first if first and count_tokens(text(first[0])) <= budget else []


def trailing(items: Sequence[T], budget: int, text: Callable[[T], str] = str) -> list[T]:
    """The last items, as many as fit a token budget, in their order."""
    return leading(reversed(items), budget, text)[::-1]


def numbered(items: list[T], numbers: Iterable[int]) -> list[T]:
    """The items that a model pointed at, counting from 1. Numbers it made up point at nothing."""
    return [items[n - 1] for n in dict.fromkeys(numbers) if 1 <= n <= len(items)]
