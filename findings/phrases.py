"""A report's own words, as against its claims and quotes, and the same in a study's language."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, create_model

from critic.record import UNMEASURED, known_misses
from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import Text

SLOT = re.compile(r"\{(\w+)\}")
ENGLISH = {
    "language_tag": "en",
    "notice": "The participants are simulated by a language model. Use this to prepare for "
    "interviews with real customers, not to replace them. The mix of people was chosen, not "
    "sampled, so no count is a share of a market.",
    "goal": "Goal",
    "audience": "Audience",
    "concept": "Concept",
    "findings": "Findings",
    "trust": "How far to trust it",
    "transcripts": "Transcripts",
    "no_report": "There is no report yet: the study is {status}.",
    "out_of_date": "These findings are out of date: flags or waves have changed since they were "
    "written.",
    "no_findings": "Nothing that people said supports a finding.",
    "count": "{some} of {all}",
    "against": "{some} against:",
    "skeptic": "skeptic",
    "neutral": "neutral",
    "enthusiast": "enthusiast",
    "volunteered": "{some} volunteered it, {rest} prompted.",
    "with_flagged": "{some} of {all} with flagged answers included.",
    "wave": "wave {number}",
    "heard": "{some} of {all} people were heard. Waves: {waves}. Answers: {answers}.",
    "flagged": "Flagged",
    "unchecked": "Unchecked",
    "not_evidence": "Flagged and unchecked answers are not evidence.",
    "critic_misses": UNMEASURED,
    "sycophantic": "sycophantic",
    "contradiction": "contradiction",
    "out_of_character": "out of character",
    "flagged_since": "Flagged since this report was written.",
    "earlier": "Earlier",
    "left_out": "Left out",
    "cost": "Cost",
    "concept_shown": "The concept is shown.",
}

TRANSLATE = Template("findings", "translate", Role.ANALYST, BaseModel, max_tokens=1_500)


class Phrases:
    """`say("count", some=7, all=12)`. A translation is a model's text, and never a template."""

    def __init__(self, translated: Mapping[str, str]) -> None:
        self.texts = ENGLISH | dict(translated)

    def __call__(self, name: str, **values: object) -> str:
        return SLOT.sub(lambda slot: str(values[slot[1]]), self.texts[name])


def phrases_for(llm: LLM) -> dict[str, str]:
    """What a study's report says otherwise than `ENGLISH` does."""
    own = {"critic_misses": known_misses(str(llm.model(Role.CRITIC)))}
    if llm.language.casefold() in ("", "english"):
        return own
    translated = _translate(llm, ENGLISH | own)
    if translated.get("notice", ENGLISH["notice"]) != ENGLISH["notice"]:
        # No model may have the only word on this.
        translated["notice"] += f" ({ENGLISH['notice']})"
    return own | translated


def _translate(llm: LLM, english: Mapping[str, str]) -> dict[str, str]:
    """A phrase stays English if its translation is unusable, loses a slot or gains a number."""
    fields: dict[str, Any] = dict.fromkeys(english, Text)
    template = replace(TRANSLATE, reply=create_model("Translation", **fields))
    prompt = template.fill(language=llm.language, phrases=json.dumps(english))
    try:
        reply = llm.ask(prompt, f"translation/{digest(english.items())}")
    except Unusable:
        return {}
    return {name: text for name, text in reply if text and _parts(text) == _parts(english[name])}


def _parts(text: str) -> list[str]:
    return sorted(re.findall(r"\{\w*\}|\d+", text))
