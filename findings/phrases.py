"""A report's own words, as against its claims and quotes, and the same in a study's language."""

import json
import re
import tomllib
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, create_model

from critic.record import UNMEASURED, known_misses
from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import Text, batches

SLOT = re.compile(r"\{(\w+)\}")
ENGLISH: dict[str, str] = tomllib.loads((files("findings") / "phrases.toml").read_text("utf-8"))
ENGLISH["critic_misses"] = UNMEASURED

TRANSLATE = Template("findings", "translate", Role.ANALYST, BaseModel, max_tokens=1_500)
TRANSLATED_AT_ONCE = 700  # Tokens. Some languages take twice as many as English.


class Phrases:
    """`say("count", some=7, all=12)`. A translation is a model's text, and never a template."""

    def __init__(self, translated: Mapping[str, str]) -> None:
        self.texts = ENGLISH | dict(translated)

    def __call__(self, name: str, /, **values: object) -> str:
        return SLOT.sub(lambda slot: str(values[slot[1]]), self.texts[name])


def phrases_for(llm: LLM) -> dict[str, str]:
    """What a study's report says otherwise than `ENGLISH` does."""
    own = {"critic_misses": known_misses(str(llm.model(Role.CRITIC)))}
    if llm.language.casefold() in ("", "english"):
        return own
    parts = map(dict, batches((ENGLISH | own).items(), TRANSLATED_AT_ONCE))
    translated = dict(ChainMap(*llm.map(Role.ANALYST, partial(_translate, llm), parts)))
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
