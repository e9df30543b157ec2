"""What a researcher may type about a report."""

from typing import Annotated, Any, Literal, Self, cast

from pydantic import AfterValidator, BaseModel, Field, model_validator

from inference.text import FilledText, Text
from interviews.fields import Lower, Required, Section, Typed, problem
from interviews.materials import RealSurvey
from surveys.models import Control

LONGEST = 300


class RenameSpec(BaseModel):
    claim: Annotated[Text, Field(max_length=LONGEST), AfterValidator(lambda t: " ".join(t.split()))]


class AskSpec(BaseModel):
    question: Annotated[FilledText, Field(max_length=LONGEST)]


class ControlSpec(Section):
    kind: Annotated[Control.Kind, Lower]
    text: Typed = ""
    statements: list[Required] = Field([], max_length=10)
    vary: Annotated[Literal["cast", "model", "examples", "temperature"], Lower] = "cast"
    model: Typed = ""
    examples: list[Required] = Field([], max_length=10)
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    survey: RealSurvey | None = None

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        varied = [
            name
            for name in ("model", "examples", "temperature")
            if getattr(self, name) not in (None, "", [])
        ]
        if len({*varied, self.vary} - {"cast"}) > 1:
            raise problem("changes one thing at a time")
        self.vary = cast(Any, next(iter(varied), self.vary))
        if self.vary in ("model", "temperature") and not varied:
            raise problem("is missing or empty", self.vary)
        if self.kind == Control.Kind.REAL and not self.survey:
            raise problem("is missing or empty", "survey")
        return self
