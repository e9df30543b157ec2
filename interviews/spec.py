"""What a researcher asks for: questions, people, follow-ups and flags, with their limits."""

from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from director.guide import Question
from intake.files import MOST_QUESTIONS
from interviews.company import ANY_NEWS, GroupsSpec, WordOfMouthSpec
from interviews.fields import (
    MOST_PEOPLE,
    Dollars,
    Language,
    Lower,
    Names,
    Percent,
    Probes,
    Required,
    Section,
    Typed,
    problem,
    shorthand,
)
from interviews.models import Flag
from interviews.periods import Events, Period
from interviews.questionnaire import Survey
from personas.models import Stance
from personas.quotas import open_seats
from personas.traits import age_range

MOST_FOLLOW_UPS, MOST_ENTRIES = 50, 30
COMPANY = {"groups", "word_of_mouth", "scenario"}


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
    list[Annotated[QuestionSpec, shorthand("ask")]], Field(max_length=MOST_QUESTIONS)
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


class WaveSpec(Section):
    """What any wave may hold."""

    questions: Questions = []
    survey: Survey = None
    groups: Annotated[GroupsSpec | None, shorthand("size")] = None
    word_of_mouth: Annotated[WordOfMouthSpec | None, shorthand("news")] = None

    @property
    def company(self) -> dict[str, Any]:
        """As a wave stores it."""
        return self.model_dump(include=COMPANY, exclude_defaults=True, exclude_none=True)

    @property
    def asked_texts(self) -> list[str]:
        """Those that go into prompts whole."""
        texts = [question.ask for question in self.questions]
        texts += self.survey.prompted_texts if self.survey else []
        texts += [self.groups.view] if self.groups else []
        talk = self.word_of_mouth
        return texts + ([talk.news, talk.invitation] if talk else [])

    @property
    def shows_its_concept(self) -> bool:
        in_survey = self.survey and self.survey.shows_the_studys_concept
        return bool(in_survey) or any(question.show for question in self.questions)

    def check_what_it_asks(self) -> None:
        if len(self.company) > 1:
            raise problem("cannot share a wave with `{}`".format(*self.company), [*self.company][1])
        if self.word_of_mouth and not self.questions:
            self.questions = [QuestionSpec(ask=ANY_NEWS, probes=0)]
        if not self.questions and (self.groups or not (self.survey or self.company)):
            raise problem("is missing or empty", "questions")
        if self.groups and not self.groups.view and not any(q.show for q in self.questions):
            cause = (
                "is needed unless a question shows the concept: a statement to agree with or not"
            )
            raise problem(cause, "groups", "view")


class FollowUpSpec(WaveSpec):
    after: Period = timedelta()
    every: Period = timedelta()  # A diary asks this often, until `after` has passed.
    events: Events = []
    life: bool = True
    who: Names = []
    probes: Probes | None = None

    @property
    def shows_its_concept(self) -> bool:
        return super().shows_its_concept or any(event.gives == "concept" for event in self.events)

    @property
    def gaps(self) -> list[int]:
        """The days before each of its waves."""
        whole, rest = divmod(self.after.days, self.every.days) if self.every else (0, 0)
        gaps = [self.every.days] * whole
        return [*gaps, rest] if rest else gaps or [self.after.days]

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        self.check_what_it_asks()
        if self.every > self.after:
            raise problem("needs a longer time to pass than that", "every")
        if len(self.gaps) > MOST_ENTRIES:
            raise problem(f"is over the limit of {MOST_ENTRIES} entries in a diary", "every")
        if self.every and self.company:
            raise problem("is for a diary, which each person keeps alone", "every")
        for n, event in enumerate(self.events):
            if event.day > max(1, self.after.days):
                raise problem(f"is past the {self.after.days} days that pass", "events", n, "day")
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
