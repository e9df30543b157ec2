"""A whole study as a researcher asks for it: the study file's keys, and what must fit together."""

import math
import random
import re
from collections import Counter
from decimal import Decimal
from functools import cached_property, partial
from typing import Annotated, NoReturn, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from intake.errors import BadInput
from intake.files import MOST_PICTURES, MOST_QUESTIONS
from intake.vetting import PICTURES
from interviews.fields import (
    MOST_PEOPLE,
    Dollars,
    Language,
    OneOrMore,
    Probes,
    Required,
    Section,
    Typed,
    problem,
    sentence_or_keys,
)
from interviews.materials import (
    ONLY_PICTURES,
    CustomerList,
    Material,
    Passages,
    Pictures,
    RealInterview,
)
from interviews.scenario import ScenarioSpec
from interviews.spec import FollowUpSpec, PanelSpec, PersonSpec, Questions, WaveSpec
from personas.quotas import apportion, open_seats

DEFAULT_SIZE, MOST_LATER = 12, 20
USUAL_BUDGET = Decimal(10)


def load_file(kind: str, entry: object, info: ValidationInfo) -> object:
    """Reads the file that an entry names, with the function that was given to open files."""
    if isinstance(entry, Material):
        return entry
    from interviews.loading import ENTRIES  # Slow to import.

    named = ENTRIES[kind].model_validate(entry if isinstance(entry, dict) else {"file": entry})
    try:
        return named.load((info.context or cannot_open)(named.file))
    except BadInput as error:
        raise problem(f"cannot be used. {error}") from None


def _from_a_file(kind: str) -> BeforeValidator:
    return BeforeValidator(partial(load_file, kind))


def cannot_open(name: str) -> NoReturn:
    raise BadInput(f"{name}: to use a file, upload it together with the study file, in the admin.")


class ConceptSpec(Section):
    text: Typed = ""
    images: Annotated[list[Annotated[Pictures, _from_a_file("pictures")]], OneOrMore] = []

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        if sum(len(file.jpegs) for file in self.images) > MOST_PICTURES:
            raise problem(f"is over the limit of {MOST_PICTURES} pictures", "images")
        if self.images and not self.text:
            self.text = ONLY_PICTURES
        return self


def _concept(value: object) -> object:
    """Words, or the names of pictures, or a mapping with both."""
    value = sentence_or_keys(value)
    is_a_path = isinstance(value, str) and re.fullmatch(r"(?:[^\s/]+ ){0,3}\S+|.*/.*", value)
    if isinstance(value, list) or (is_a_path and str(value).lower().endswith((*PICTURES, ".pdf"))):
        return {"images": value}
    return {"text": value} if isinstance(value, str) else value


class StudySpec(WaveSpec):
    title: Required
    goal: Required
    audience: Typed = ""
    panel: PanelSpec = PanelSpec()
    people: list[PersonSpec] = Field([], max_length=MOST_PEOPLE)
    people_from: Annotated[CustomerList | None, _from_a_file("people")] = None
    transcripts: Annotated[
        list[Annotated[RealInterview, _from_a_file("transcript")]], OneOrMore
    ] = []
    documents: Annotated[list[Annotated[Passages, _from_a_file("document")]], OneOrMore] = []
    concept: Annotated[ConceptSpec, BeforeValidator(_concept, ConceptSpec | str | list[str])] = (
        ConceptSpec()
    )
    language: Language = ""
    probes: Probes = 1
    budget: Dollars = USUAL_BUDGET
    guide: Annotated[Questions, _from_a_file("guide")] = Field([], exclude=True)
    scenario: ScenarioSpec | None = None
    later: list[FollowUpSpec] = Field([], max_length=MOST_LATER)

    @property
    def materials(self) -> list[Material]:
        listed = [self.people_from] if self.people_from else []
        return [*listed, *self.transcripts, *self.documents, *self.concept.images]

    @property
    def later_waves(self) -> list[object]:
        """As a study stores them."""
        return [wave.model_dump(mode="json", exclude_defaults=True) for wave in self.later]

    @property
    def named(self) -> int:
        """How many people are there whatever the size: those listed, and the twins."""
        return len(self.people) + sum(real.twin for real in self.transcripts)

    @property
    def size(self) -> int:
        rows = self.people_from.total if self.people_from and self.people_from.as_people else 0
        return self.panel.size or max(self.named + rows, DEFAULT_SIZE if self.audience else 0)

    @cached_property
    def rows(self) -> list[dict[str, str]]:
        """Those that become people: all of them, or a sample within the quotas."""
        if not (self.people_from and self.people_from.as_people):
            return []
        rows, room = self.people_from.records(), self.size - self.named
        if len(rows) <= room:
            return rows
        listed = [person.attributes for person in self.people]
        return self.panel.within_quotas(random.Random(0).sample(rows, len(rows)), room, listed)

    @property
    def seats(self) -> int:
        """How many people are to be cast."""
        return self.size - self.named - len(self.rows)

    @property
    def prompted_texts(self) -> list[str]:
        """Those that go into prompts whole."""
        played = self.scenario.prompted_texts if self.scenario else []
        return [self.goal, self.audience, self.concept.text, *self.asked_texts, *played]

    def stance_seats(self) -> Counter[str]:
        """For those who are cast, and the rows."""
        stances = [person.stance.value for person in self.people]
        return open_seats(self.panel.stances, stances, self.seats + len(self.rows))

    def quota_seats(self) -> dict[str, Counter[str]]:
        return {
            name: open_seats(shares, self._listed_in(name), self.seats)
            for name, shares in self.panel.quotas.items()
        }

    def _listed_in(self, quota: str) -> list[str]:
        return self.panel.groups_of(quota, [*(p.attributes for p in self.people), *self.rows])

    @model_validator(mode="after")
    def _has_questions(self) -> Self:
        self.guide, self.questions = [], self.guide + self.questions
        self.check_what_it_asks()
        if len(self.questions) > MOST_QUESTIONS:
            raise problem(
                f"and `guide` are over the limit of {MOST_QUESTIONS} together", "questions"
            )
        return self

    @model_validator(mode="after")
    def _can_be_cast(self) -> Self:
        if self.scenario:
            if self.size or self.transcripts or self.documents:
                raise problem(
                    "has its own `participants`, so the study takes no others", "scenario"
                )
            return self
        if self.people_from and not self.people_from.as_people and not self.audience:
            raise problem("gives only the mix, so it needs an `audience` too", "people_from")
        if not self.audience and not self.named and not self.people_from:
            raise problem("needs `audience`, `people` or both, or a list or a transcript")
        if self.size > MOST_PEOPLE:
            raise problem(
                f"must take a sample: {self.size:,} people are over the limit of {MOST_PEOPLE:,}",
                *("panel", "size"),
            )
        if self.seats < 0:
            raise problem(f"is less than the {self.named} people listed", "panel", "size")
        if self.people_from and self.people_from.as_people and not self.rows:
            raise problem("has no row that the size and the quotas leave room for", "people_from")
        if self.seats and not self.audience:
            fitting = " within the quotas" if self.people_from and self.panel.quotas else ""
            raise problem(
                f"is more than are listed{fitting}. Add an `audience` to cast from", "panel", "size"
            )
        if len({tuple(real.answers) for real in self.transcripts}) < len(self.transcripts):
            raise problem("has the same participant twice", "transcripts")
        if self.documents and not self.seats:
            raise problem(
                "need somebody to be cast. Give an `audience`, and room in `panel.size`",
                "documents",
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
            if question.show and not self.concept.text:
                raise problem("shows the concept, but there is no `concept`", "questions", index)
        if self.survey and self.survey.shows_the_studys_concept and not self.concept.text:
            raise problem("shows the concept, but there is no `concept` or `concepts`", "survey")
        return self
