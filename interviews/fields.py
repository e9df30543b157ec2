"""What specs are made of: fields that take what people type, and sections with known keys."""

import difflib
import re
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from inference.text import FilledText, Text
from intake.files import LONGEST_FIELD
from intake.typed.yaml_file import MaybeText

MOST_PEOPLE, MOST_PROBES = 5_000, 10


def as_typed(value: object) -> object:
    text = value.typed if isinstance(value, MaybeText) else value
    if isinstance(text, str) and len(text) > LONGEST_FIELD:
        raise ValueError(f"is over the limit of {LONGEST_FIELD:,} characters")
    return text


def _without(symbol: str) -> BeforeValidator:
    return BeforeValidator(lambda value: value.strip(symbol) if isinstance(value, str) else value)


Typed = Annotated[Text, BeforeValidator(as_typed)]
Required = Annotated[FilledText, BeforeValidator(as_typed)]
Percent = Annotated[float, Field(ge=0, le=100), _without("% ")]
Dollars = Annotated[Decimal, Field(gt=0, le=1_000_000), _without("$ ")]
Language = Annotated[Typed, Field(max_length=60)]
Probes = Annotated[int, Field(ge=0, le=MOST_PROBES)]
Lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Names = Annotated[list[Required], OneOrMore]


def sentence_or_keys(value: object) -> object:
    """YAML takes a sentence with a colon for a mapping. `aks: Why?` is a mistyped key, though."""
    if isinstance(value, MaybeText) and not re.match(r"\{?\s*([a-z_]+|Ask):", value.typed):
        return value.typed
    return value


def shorthand(key: str) -> BeforeValidator:
    """A section may be given as the value of its main key alone."""

    def expand(value: object) -> object:
        return {key: value} if isinstance(value := sentence_or_keys(value), str | int) else value

    return BeforeValidator(expand)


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
