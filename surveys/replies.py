"""The shape of a reply to each kind of question, and what is taken from one that is clear."""

import math
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from inference.text import Text
from interviews.questionnaire import NONE, ClosedSpec
from surveys.items import Item

PRICE_POINTS = ("too_cheap", "bargain", "expensive", "too_expensive")


class Given(BaseModel):
    """Options are numbered as the researcher listed them, whatever order they were shown in."""

    reason: str
    picks: list[int] = []  # In a ranking, the best first.
    chances: list[float] = []  # Of each option, for people like this one.
    numbers: list[float] = []

    def chosen(self, question: ClosedSpec) -> list[int]:
        """Of a ranking, only the first."""
        return self.picks[:1] if question.rank else self.picks

    def in_words(self, question: ClosedSpec) -> str:
        if question.van_westendorp:
            points = zip(PRICE_POINTS, self.numbers, strict=True)
            return ", ".join(f"{name.replace('_', ' ')} at {price:,.10g}" for name, price in points)
        said = [question.options[pick] for pick in self.picks] + [
            f"{n:,.10g}" for n in self.numbers
        ]
        return (", then " if question.rank else "; ").join(said) or "None of them"


def labels_of(item: Item, small: bool) -> tuple[str, ...]:
    """Letters give everybody's reply one schema. A small model forgets which letter is which."""
    names = (item.question.options[number] for number in item.order)
    return tuple(names if small else ascii_uppercase[: len(item.order)])


@lru_cache(1_000)
def page_type(*shapes: tuple[str, tuple[str, ...]]) -> type[BaseModel]:
    """Each shape is a kind of question, and its options' labels."""
    fields: dict[str, Any] = {f"question_{n}": _type(*shape) for n, shape in enumerate(shapes, 1)}
    return create_model("Choices", **fields)


@lru_cache(1_000)
def _type(kind: str, labels: tuple[str, ...]) -> type[BaseModel]:
    size = len(labels)
    label: Any = Literal[*labels] if labels else None
    odds: dict[str, Any] = {
        f"option_{n}": (int, Field(alias=name)) for n, name in enumerate(labels)
    }
    chances = create_model(f"Chances{size}", **odds)
    fields: dict[str, dict[str, Any]] = {
        "one_of": {"chances": chances, "choice": label, "reason": Text},
        "scale": {"reason": Text, "choice": label, "chances": chances},  # In words first.
        "any_of": {"choices": list[label], "reason": Text},
        "rank": {"ranking": list[label], "reason": Text},
        "number": {"reason": Text, "number": float | None},
        "van_westendorp": {"reason": Text, **dict.fromkeys(PRICE_POINTS, float | None)},
    }
    return create_model(f"{kind.title()}{size}", **fields.get(kind, fields["one_of"]))


def understood(item: Item, labels: tuple[str, ...], reply: dict[str, Any]) -> Given | None:
    """None unless the reply answers the question. Nothing is guessed."""
    question, option = item.question, dict(zip(labels, item.order, strict=True))
    said = (
        [reply["choice"]] if "choice" in reply else reply.get("choices", reply.get("ranking", []))
    )
    picks = [option[label] for label in dict.fromkeys(said)]
    numbers = [reply[name] for name in ("number", *PRICE_POINTS) if name in reply]
    low, high = (0, 1e12) if question.van_westendorp else question.bounds
    if any(n is None or not math.isfinite(n) or not low <= n <= high for n in numbers):
        return None
    if question.rank and not len(said) == len(picks) == len(option):
        return None
    if (
        question.any_of
        and len(picks) > 1
        and any(NONE.fullmatch(question.any_of[p]) for p in picks)
    ):
        return None
    stated = {option[label]: chance for label, chance in reply.get("chances", {}).items()}
    if stated and not (
        0 <= min(stated.values()) <= max(stated.values()) <= 100 and stated[picks[0]]
    ):
        return None
    chances = [stated[number] / sum(stated.values()) for number in sorted(stated)]
    return Given(reason=reply["reason"], picks=picks, chances=chances, numbers=numbers)
