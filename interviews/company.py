"""Focus groups and word of mouth, as a researcher writes them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from interviews.fields import MOST_PEOPLE, Lower, Names, Required, Section, Typed, as_typed

SMALLEST_GROUP, LARGEST_GROUP = 3, 8
MOST_DAYS, LARGEST_CIRCLE = 14, 50
ANY_NEWS = "What news have you heard from other people in the past few days?"
TieKind = Literal["family", "colleagues", "friends"]


class GroupsSpec(Section):
    size: Annotated[int, Field(ge=SMALLEST_GROUP, le=LARGEST_GROUP)] = 6
    view: Typed = ""  # A statement. Without one, the view is of the concept.


class Circle(Section):
    """People who all know each other."""

    kind: Annotated[TieKind, Lower]
    people: Annotated[Names, Field(min_length=1, max_length=LARGEST_CIRCLE)]


def _circle(value: object) -> object:
    """`family: Ann, Bo`, whether YAML has read it or not."""
    if isinstance(value, dict) and len(value) == 1:
        ((kind, names),) = value.items()
    elif isinstance(value, str):
        kind, _, names = value.partition(":")
    else:
        return value
    return {"kind": kind.strip(" \t-*•"), "people": as_typed(names)}


class WordOfMouthSpec(Section):
    news: Required
    tell: Names = []  # The first person, if nobody is named.
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] = 2
    invitation: Typed = ""  # What the news invites people to, on the last evening.
    ties: list[
        Annotated[Circle, BeforeValidator(_circle, Circle | str | dict[TieKind, str | list[str]])]
    ] = Field([], max_length=MOST_PEOPLE)
