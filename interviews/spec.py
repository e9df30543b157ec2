"""What a researcher asks for: the study file's shape, its defaults and its limits."""

import difflib
import math
import re
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from director.guide import Question
from inference.text import FilledText, Text
from intake.typed_yaml import MaybeText
from interviews.models import Flag
from personas.models import Stance
from personas.quotas import apportion, open_seats
from personas.traits import age_range

MOST_PEOPLE, MOST_QUESTIONS, MOST_PROBES, LONGEST_FIELD = 5_000, 500, 10, 20_000
LONGEST_SKIP = 10  # Years.
DEFAULT_SIZE = 12
DAYS = {"d": 1, "w": 7, "m": 31, "y": 366}  # Rounded up, so that `1m` is never "4 weeks ago".
PERIOD = re.compile(r"(\d{1,5})\s*(d|days?|w|wks?|weeks?|m|mo|months?|y|years?)", re.IGNORECASE)


def _as_typed(value: object) -> object:
    text = value.typed if isinstance(value, MaybeText) else value
    if isinstance(text, str) and len(text) > LONGEST_FIELD:
        raise ValueError(f"is over the limit of {LONGEST_FIELD:,} characters")
    return text


def _without(symbol: str) -> BeforeValidator:
    return BeforeValidator(lambda value: value.strip(symbol) if isinstance(value, str) else value)


Typed = Annotated[Text, BeforeValidator(_as_typed)]
Required = Annotated[FilledText, BeforeValidator(_as_typed)]
Percent = Annotated[float, Field(ge=0, le=100), _without("% ")]
Dollars = Annotated[Decimal, Field(gt=0, le=1_000_000), _without("$ ")]
Language = Annotated[Typed, Field(max_length=60)]
Probes = Annotated[int, Field(ge=0, le=MOST_PROBES)]
Lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


def problem(cause: str, *place: str | int) -> PydanticCustomError:
    """An error about a part of the model that raises it."""
    return PydanticCustomError("problem", "{cause}", {"cause": cause, "place": place})


class Section(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for key in given:
            if key not in cls.model_fields:
                guess = difflib.get_close_matches(key.lower(), cls.model_fields, n=1)
                hint = f"Did you mean `{guess[0]}`?" if guess else ""
                raise problem(f"is not a key. {hint or 'Use ' + ', '.join(cls.model_fields)}", key)
        return {key: value for key, value in given.items() if value != ""}  # Blank means unset.


class QuestionSpec(Section):
    ask: Required
    show: Annotated[Literal["concept"] | None, Lower] = None
    probes: Probes | None = None


def _question(value: object) -> object:
    """A bare question is its own `ask`, even with a colon in it. `aks: Why?` is a mistyped key."""
    if isinstance(value, MaybeText) and not re.match(r"\{?\s*([a-z_]+|Ask):", value.typed):
        value = value.typed
    return {"ask": value} if isinstance(value, str) else value


class PersonSpec(Section):
    name: Required
    about: Required
    stance: Annotated[Stance, Lower] = Stance.NEUTRAL
    voice: Typed = ""
    attributes: dict[Required, Required] = {}


class PanelSpec(Section):
    size: Annotated[int, Field(ge=1, le=MOST_PEOPLE)] | None = None
    skeptics: Percent = 33
    enthusiasts: Percent = 0
    quotas: dict[Required, dict[Required, Percent]] = {}

    @property
    def stances(self) -> dict[str, float]:
        return {
            Stance.SKEPTIC.value: self.skeptics,
            Stance.ENTHUSIAST.value: self.enthusiasts,
            Stance.NEUTRAL.value: 100 - self.skeptics - self.enthusiasts,
        }

    def group_of(self, quota: str, attributes: dict[str, str]) -> str | None:
        """The group that somebody's attributes put them in. An age of 37 is in `25-44`."""
        value = next((v for name, v in attributes.items() if name.lower() == quota.lower()), "")
        for group in self.quotas[quota]:
            low, high = (quota.lower() == "age" and age_range(group)) or (0, -1)
            if value.lower() == group.lower() or (
                value.isdecimal() and low <= float(value) <= high
            ):
                return group
        return None


Questions = Annotated[
    list[Annotated[QuestionSpec, BeforeValidator(_question)]],
    Field(min_length=1, max_length=MOST_QUESTIONS),
]


def guide_of(questions: list[QuestionSpec], probes: int) -> list[dict[str, Any]]:
    """The questions as a wave stores them."""
    return [
        Question(
            ask=question.ask,
            probes=probes if question.probes is None else question.probes,
            shows_concept=bool(question.show),
        ).model_dump()
        for question in questions
    ]


def _period(text: str) -> timedelta:
    if not (match := PERIOD.fullmatch(text.strip())):
        raise ValueError("must be a period, such as 5d, 3w, 6m or 1y")
    if (days := int(match[1]) * DAYS[match[2][0].lower()]) > LONGEST_SKIP * DAYS["y"]:
        raise ValueError(f"is over the limit of {LONGEST_SKIP} years")
    return timedelta(days)


class FollowUpSpec(Section):
    questions: Questions
    after: Annotated[timedelta, BeforeValidator(_period)] = timedelta()
    probes: Probes | None = None


class BriefSpec(Section):
    """What the Director drafts a guide from."""

    goal: Required
    audience: Typed = ""
    concept: Typed = ""
    language: Language = ""


class FlagSpec(Section):
    kind: Flag.Kind
    reason: Required


class ResumeSpec(Section):
    budget: Dollars | None = None


class StudySpec(Section):
    title: Required
    goal: Required
    audience: Typed = ""
    panel: PanelSpec = PanelSpec()
    people: list[PersonSpec] = Field([], max_length=MOST_PEOPLE)
    concept: Typed = ""
    language: Language = ""
    probes: Probes = 1
    budget: Dollars = Decimal(10)
    questions: Questions

    @property
    def size(self) -> int:
        return self.panel.size or max(len(self.people), DEFAULT_SIZE if self.audience else 0)

    @property
    def seats(self) -> int:
        """How many people are to be cast."""
        return self.size - len(self.people)

    @property
    def prompted_texts(self) -> list[str]:
        """Those that go into prompts whole."""
        return [self.goal, self.audience, self.concept, *(q.ask for q in self.questions)]

    def stance_seats(self) -> Counter[str]:
        stances = [person.stance.value for person in self.people]
        return open_seats(self.panel.stances, stances, self.seats)

    def quota_seats(self) -> dict[str, Counter[str]]:
        return {
            name: open_seats(shares, self._listed_in(name), self.seats)
            for name, shares in self.panel.quotas.items()
        }

    def _listed_in(self, quota: str) -> list[str]:
        groups = (self.panel.group_of(quota, person.attributes) for person in self.people)
        return [group for group in groups if group]

    @model_validator(mode="after")
    def _can_be_cast(self) -> Self:
        if not self.audience and not self.people:
            raise problem("needs `audience`, `people` or both")
        if self.seats < 0:
            raise problem(f"is less than the {len(self.people)} people listed", "panel", "size")
        if self.seats and not self.audience:
            raise problem(
                "is more than are listed. Add an `audience` to cast from", "panel", "size"
            )
        if self.panel.skeptics + self.panel.enthusiasts > 100:
            raise problem("and `skeptics` are over 100% together", "panel", "enthusiasts")
        for name in self.panel.quotas:
            if cause := self._impossible(name):
                raise problem(cause, "panel", "quotas", name)
        return self

    def _impossible(self, quota: str) -> str | None:
        shares, listed = self.panel.quotas[quota], self._listed_in(quota)
        if abs((total := sum(shares.values())) - 100) > 1:  # Thirds are written 33, 33, 33.
            return f"adds up to {total:g}%, not 100%"
        people = self.seats + len(listed)
        counts = apportion(shares, people)
        for group, share in shares.items():
            if share and not counts[group]:
                return f"leaves nobody for `{group}`: {share:g}% of {people}. Cast more people"
            if listed.count(group) > max(counts[group], math.ceil(share * people / 100)):
                return f"has room for {counts[group]} in `{group}`, but more than that are listed"
        return None

    @model_validator(mode="after")
    def _has_what_it_shows(self) -> Self:
        for index, question in enumerate(self.questions):
            if question.show and not self.concept:
                raise problem("shows the concept, but there is no `concept`", "questions", index)
        return self
