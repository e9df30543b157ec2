"""A survey as a researcher writes it: closed questions, skip rules, and concepts to compare."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from intake.files import MOST_QUESTIONS
from intake.typed.prices import read_price
from interviews.fields import Lower, Required, Section, Typed, problem
from interviews.models import Wave

KINDS = ("one_of", "any_of", "rank", "scale", "number", "van_westendorp", "gabor_granger")
MOST_OPTIONS, END = 20, "end"
SCALES = {
    "likely": "Very unlikely|Unlikely|Not sure|Likely|Very likely",
    "agree": "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree",
    "satisfied": "Very dissatisfied|Dissatisfied|Neither|Satisfied|Very satisfied",
    "important": "Not at all important|Slightly important|Fairly important|Important|Essential",
    "often": "Never|Rarely|Sometimes|Often|Always",
}
NO_ANSWER = r"not applicable|n/a|(?:i )?(?:don['’]t|do not) know|prefer not to.*|no opinion"
NONE = re.compile(
    r"(?i)(?:(?:none|neither)(?: of (?:these|those|them|the above)(?: \w+)?)?|nothing|no one|nobody"
    rf"|not sure|{NO_ANSWER}|keine?s?|aucune?|ningun[oa]|nenhuma?|nessuno)\W*"
)
OTHER = re.compile(
    r"(?i)(?:others?|something else|otr[oa]s?|autres?|andere|sonstiges?|outr[oa]s?|altro)"
    r"(?: reasons?)?[\W_]*(?:\(.*\)|please specify)?[\W_]*"
)
RANGE = re.compile(r"(-?\d{1,12}(?:\.\d+)?) ?(?:to|[-–]|\.\.) ?(-?\d{1,12}(?:\.\d+)?)")


def stays_last(option: str) -> bool:
    return bool(OTHER.fullmatch(option) or NONE.fullmatch(option))


def _distinct(options: list[str]) -> list[str]:
    if len(options) < 2:
        raise ValueError("needs two options or more")
    seen = [" ".join(option.casefold().split()).rstrip(".") for option in options]
    if twice := next((options[n] for n, option in enumerate(seen) if option in seen[:n]), None):
        raise ValueError(f"has “{twice}” twice")
    return options


def _points(scale: object) -> object:
    if not isinstance(scale, str):
        return scale
    if named := SCALES.get(scale.lower()):
        return named.split("|")
    if ends := re.fullmatch(r"(\d\d?) ?(?:to|[-–]) ?(\d\d?)", scale):
        return [str(point) for point in range(int(ends[1]), int(ends[2]) + 1)]
    raise ValueError(
        f"must be {', '.join(SCALES)}, a range such as 0-10, or a list from low to high"
    )


def _bounds(text: str) -> str:
    ends = RANGE.fullmatch(text)
    if text != "any" and not (ends and float(ends[1]) < float(ends[2])):
        raise ValueError("must be `any`, or a range from low to high such as `0 to 20`")
    return text


def _price(text: str) -> str:
    read_price(text)
    return text


def _a_ladder(typed: list[str]) -> list[str]:
    prices = list(map(read_price, typed))
    if len(prices) < 2 or any(a.amount >= b.amount for a, b in pairwise(prices)):
        raise ValueError(
            "needs two prices or more, each higher than the last. In YAML, quote any with a comma"
        )
    if len({price.unit for price in prices if price.amount}) > 1:
        raise ValueError("must give every price the same currency. In YAML, quote any with a comma")
    return typed


Options = Annotated[list[Required], Field(max_length=MOST_OPTIONS), AfterValidator(_distinct)]
Prices = Annotated[
    list[Annotated[Required, AfterValidator(_price)]], Field(max_length=MOST_OPTIONS)
]


class ClosedSpec(Section):
    ask: Required
    id: Typed = ""
    show: Annotated[Literal["concept"] | None, Lower] = None
    one_of: Options = []
    any_of: Options = []
    rank: Options = []
    scale: Annotated[Options, BeforeValidator(_points)] = []
    number: Annotated[Typed, Lower, AfterValidator(_bounds)] = ""
    van_westendorp: Typed = ""  # The unit, such as `dollars a month`.
    gabor_granger: Annotated[Prices, AfterValidator(_a_ladder)] = []
    skip: dict[Required, Required] = {}  # From an option to the `id` of a later question.

    @cached_property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind))

    @property
    def options(self) -> list[str]:
        if self.gabor_granger:
            return ["Yes", "No"]
        return self.one_of or self.any_of or self.rank or self.scale

    @property
    def bounds(self) -> tuple[float, float]:
        ends = RANGE.fullmatch(self.number)
        return (float(ends[1]), float(ends[2])) if ends else (-1e12, 1e12)

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in KINDS) != 1:
            raise problem(f"needs exactly one of {', '.join(KINDS)}")
        if aside := next((p for p in self.scale if re.fullmatch(NO_ANSWER, p.lower())), None):
            raise problem(f"has “{aside}”, which is no point on it. Use `one_of`", "scale")
        for option in self.skip:
            if option not in (self.one_of or self.scale):
                raise problem("is no option of this `one_of` or `scale`", "skip", option)
        return self


WOULD_USE = ClosedSpec(ask="How likely are you to use this?", scale="likely", show="concept")


def _or_no(decoy: object) -> object:
    return False if str(decoy).strip(" .").lower() in ("no", "none", "n/a", "-") else decoy


Decoy = Annotated[bool | Required, Field(union_mode="left_to_right"), BeforeValidator(_or_no)]


class SurveySpec(Section):
    questions: list[ClosedSpec] = Field([], max_length=MOST_QUESTIONS)
    concepts: dict[Required, Required] = {}
    each_sees: Annotated[Literal["one", "all"], Lower] = "one"
    decoy: Decoy = True

    @property
    def shows_the_studys_concept(self) -> bool:
        return not self.concepts and any(question.show for question in self.questions)

    @property
    def prompted_texts(self) -> list[str]:
        return [*self.concepts.values(), *(" ".join([q.ask, *q.options]) for q in self.questions)]

    def place_of(self, target: str) -> int:
        ids = [question.id for question in self.questions]
        return ids.index(target) if target in ids else len(ids)

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if self.concepts and not 2 <= len(self.concepts) <= 5:
            raise problem("must be two to five. For one, use `concept`", "concepts")
        if any(":" in name for name in self.concepts):  # In a form, it ends the name.
            raise problem("may have no colon in a name", "concepts")
        if self.concepts and not any(q.show and q.scale for q in self.questions):
            self.questions = [*self.questions, WOULD_USE]
        if not self.questions:
            raise problem("is missing or empty", "questions")
        ids = [question.id for question in self.questions]
        for number, question in enumerate(self.questions):
            if question.id and question.id in [END, *ids[:number]]:
                raise problem("is taken", "questions", number, "id")
            for option, target in question.skip.items():
                place = ("questions", number, "skip", option)
                if target != END and target not in ids:
                    raise problem(f"must be `{END}`, or the `id` of a later question", *place)
                if self.place_of(target) <= number:
                    raise problem("would loop. A skip can only go forward", *place)
        return self


Survey = Annotated[
    SurveySpec | None,
    BeforeValidator(
        lambda value: {"questions": value} if isinstance(value, list) else value,
        json_schema_input_type=SurveySpec | list[ClosedSpec],
    ),
]


def as_stored(survey: SurveySpec | None) -> dict[str, Any]:
    return survey.model_dump(exclude_defaults=True) if survey else {}


def survey_of(wave: Wave) -> SurveySpec:
    return SurveySpec(**wave.survey)
