"""A first guide for a study, for the researcher to change."""

from pydantic import BaseModel, Field

from director.wording import mended
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template
from inference.text import FilledText

# The model never sees the concept, so no question before these can give it away.
ABOUT_THE_CONCEPT = [
    {"ask": "What do you make of this?", "show": "concept"},
    {"ask": "When, if ever, would it have made a difference to you?"},
    {"ask": "What would put you off it?"},
]
MOST_QUESTIONS = 6


class Guide(BaseModel):
    questions: list[FilledText] = Field(min_length=1)


GUIDE = Template("director", "guide", Role.DIRECTOR, Guide, max_tokens=400, prose=True)


def draft_guide(
    llm: LLM, goal: str, audience: str, has_concept: bool, step: str
) -> list[dict[str, str]]:
    drafted = llm.ask(GUIDE.fill(goal=goal, audience=audience), step).questions[:MOST_QUESTIONS]
    neutral = (part for text in drafted for part in mended(text))
    return [{"ask": text} for text in dict.fromkeys(neutral)] + ABOUT_THE_CONCEPT * has_concept
