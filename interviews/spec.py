"""What a researcher asks for: questions, people, follow-ups and flags, with their limits."""

import re
from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from director.guide import Question
from intake.files import MOST_QUESTIONS
from intake.typed_yaml import MaybeText
from interviews.fields import (
    MOST_PEOPLE,
    Dollars,
    Language,
    Lower,
    Percent,
    Probes,
    Required,
    Section,
    Typed,
    problem,
)
from interviews.models import Flag
from interviews.questionnaire import Survey
from personas.models import Stance
from personas.quotas import open_seats
from personas.traits import age_range

LONGEST_SKIP = 10  # Years.
MOST_FOLLOW_UPS = 50
DAYS = {"d": 1, "w": 7, "m": 31, "y": 366}  # Rounded up, so that `1m` is never "4 weeks ago".
PERIOD = re.compile(r"(\d{1,5})\s*(d|days?|w|wks?|weeks?|m|mo|months?|y|years?)", re.IGNORECASE)


class QuestionSpec(Section):
    ask: Required
    show: Annotated[Literal["concept"] | None, Lower] = None
    probes: Probes | None = None
    follow_ups: list[Required] = Field([], max_length=MOST_FOLLOW_UPS)

    @model_validator(mode="before")
    @classmethod
    def _listed_probes(cls, given: Any) -> Any:
        """As `greenroom inspect` prints them."""
        if isinstance(given, dict) and isinstance(given.get("probes"), list):
            return given | {"follow_ups": given["probes"], "probes": None}
        return given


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

    def groups_of(self, quota: str, people: list[dict[str, str]]) -> list[str]:
        return list(filter(None, (self.group_of(quota, attributes) for attributes in people)))

    def within_quotas(
        self, rows: list[dict[str, str]], seats: int, listed: list[dict[str, str]]
    ) -> list[dict[str, str]]:
        """Each row in turn is taken, if every group that it is in still has room."""
        room = {
            name: open_seats(shares, self.groups_of(name, listed), max(seats, 0))
            for name, shares in self.quotas.items()
        }
        taken: list[dict[str, str]] = []
        for row in rows:
            groups = {name: self.group_of(name, row) or "" for name in room}
            if len(taken) < seats and all(room[name][group] for name, group in groups.items()):
                taken.append(row)
                for name, group in groups.items():
                    room[name][group] -= 1
        return taken


Questions = Annotated[
    list[Annotated[QuestionSpec, BeforeValidator(_question)]], Field(max_length=MOST_QUESTIONS)
]


def guide_of(questions: list[QuestionSpec], probes: int) -> list[dict[str, Any]]:
    """The questions as a wave stores them."""
    return [
        Question(
            ask=question.ask,
            probes=probes if question.probes is None else question.probes,
            shows_concept=bool(question.show),
            follow_ups=tuple(question.follow_ups),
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
    questions: Questions = []
    survey: Survey = None
    after: Annotated[timedelta, BeforeValidator(_period)] = timedelta()
    probes: Probes | None = None

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not self.questions and not self.survey:
            raise problem("is empty", "questions")
        return self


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
