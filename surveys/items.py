"""What one person is asked, and in which order. Code balances it across people."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from interviews.questionnaire import ClosedSpec, SurveySpec, stays_last


class Item(NamedTuple):
    number: int  # The question's, from 0.
    question: ClosedSpec
    order: tuple[int, ...]
    concept: str = ""  # Its name, which people never see.
    about: str = ""  # Its words.
    price: str = ""

    @property
    def key(self) -> tuple[int, str, str]:
        return self.number, self.concept, self.price

    @property
    def ask(self) -> str:
        return (
            f"{self.question.ask} The price is {self.price}." if self.price else self.question.ask
        )


def order_for(question: ClosedSpec, turn: int) -> tuple[int, ...]:
    """Options rotate. A scale keeps its order, and runs the other way for every second person."""
    options = question.options
    if question.scale:
        return tuple(range(len(options)))[:: -1 if turn % 2 else 1]
    moving = [n for n, option in enumerate(options) if not stays_last(option)]
    first = turn % len(moving) if moving else 0
    return *moving[first:], *moving[:first], *(n for n in range(len(options)) if n not in moving)


def items_for(survey: SurveySpec, seat: int, concept: str) -> Iterator[Item]:
    """A run of questions that show the concept is asked of each concept in turn."""
    concepts = list((survey.concepts or {"": concept}).items())
    first = seat % len(concepts)
    seen = (concepts[first:] + concepts[:first])[: 1 if survey.each_sees == "one" else None]
    for shows, group in groupby(enumerate(survey.questions), lambda pair: bool(pair[1].show)):
        run = list(group)
        for name, about in seen if shows else [("", "")]:
            for number, question in run:
                turn = number + (_turn(survey, seat, question) if shows else seat)
                for step, price in enumerate(question.gabor_granger or [""]):
                    yield Item(
                        number, question, order_for(question, turn + step), name, about, price
                    )


def _turn(survey: SurveySpec, seat: int, question: ClosedSpec) -> int:
    """People who start with the same concept must still differ in their options' order."""
    concepts = len(survey.concepts) or 1
    if survey.each_sees == "one":
        return seat // concepts
    orders = 2 if question.scale else max(len(question.options), 1)
    return seat + seat // math.lcm(concepts, orders)
