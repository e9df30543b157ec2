"""The time between two waves as a researcher writes it: how long it is, and what happens in it."""

import re
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainSerializer

from interviews.fields import Lower, Names, Required, Section, as_typed, sentence_or_keys

LONGEST_SKIP = 10  # Years.
MOST_EVENTS = 10
DAYS = {"d": 1, "w": 7, "m": 31, "y": 366}  # Rounded up, so that `1m` is never "4 weeks ago".
PERIOD = re.compile(r"(\d{1,5})\s*(d|days?|w|wks?|weeks?|m|mo|months?|y|years?)", re.IGNORECASE)
MARK = re.compile(r"\[(for|day|gives):? ([^\[\]]+)\]", re.IGNORECASE)
HANDS_OVER = re.compile(
    r"\b(?:to try|trial|access to|(?:were|been|are) (?:given|sent|offered))\b", re.IGNORECASE
)


def _period(text: object) -> timedelta:
    if not (match := PERIOD.fullmatch(str(text).strip())):
        raise ValueError("must be a period, such as 5d, 3w, 6m or 1y")
    if (days := int(match[1]) * DAYS[match[2][0].lower()]) > LONGEST_SKIP * DAYS["y"]:
        raise ValueError(f"is over the limit of {LONGEST_SKIP} years")
    return timedelta(days)


Period = Annotated[
    timedelta,
    BeforeValidator(_period, json_schema_input_type=str),
    PlainSerializer(lambda period: f"{period.days}d"),
]


class EventSpec(Section):
    text: Required
    who: Names = []
    day: Annotated[int, Field(ge=1)] = 1
    gives: Annotated[Literal["concept", "nothing"] | None, Lower] = None

    @property
    def may_mean_the_concept(self) -> bool:
        return self.gives is None and bool(HANDS_OVER.search(self.text))


def _event(value: object) -> object:
    """The other keys may be marks in its text: `[for skeptic] [day 3] [gives concept]`."""
    given = {"text": value} if isinstance(value := sentence_or_keys(value), str) else value
    if not isinstance(given, dict) or not isinstance(text := as_typed(given.get("text")), str):
        return given
    marks = [(name.lower(), words.strip()) for name, words in MARK.findall(text)]
    keys: dict[str, object] = {name: words for name, words in marks if name != "for"}
    if who := [words for name, words in marks if name == "for"]:
        keys["who"] = who
    if twice := keys.keys() & given.keys():
        raise ValueError(f"has `{min(twice)}` both as a key and as a mark")
    if (text := MARK.sub("", text).strip()).endswith("]"):
        raise ValueError("ends in a mark that is none of [for NAME], [day 3] and [gives concept]")
    return given | keys | {"text": text}


Events = Annotated[
    list[Annotated[EventSpec, BeforeValidator(_event)]], Field(max_length=MOST_EVENTS)
]
