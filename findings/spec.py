"""What a researcher may type about a report."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from inference.text import FilledText, Text

LONGEST = 300


class RenameSpec(BaseModel):
    claim: Annotated[Text, Field(max_length=LONGEST), AfterValidator(lambda t: " ".join(t.split()))]


class AskSpec(BaseModel):
    question: Annotated[FilledText, Field(max_length=LONGEST)]
