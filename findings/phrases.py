"""A report's own words, as against its claims and quotes, and the same in a study's language."""

import json
import re
import tomllib
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib.resources import files
from typing import Any

from django.conf.locale import LANG_INFO
from pydantic import BaseModel, create_model

from critic.record import UNMEASURED, known_misses
from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import Text, batches

SLOT = re.compile(r"\{(\w+)\}")
PARTS: dict[str, dict[str, str]] = tomllib.loads(
    (files("findings") / "phrases.toml").read_text("utf-8")
)
ENGLISH = dict(ChainMap({"critic_misses": UNMEASURED, "language_tag": "en"}, *PARTS.values()))

TRANSLATE = Template("findings", "translate", Role.ANALYST, BaseModel, max_tokens=1_500)
NAMES = ("code", "name", "name_local")
LABEL = 4  # Words, at most.
TRANSLATED_AT_ONCE = 700  # Tokens. Some languages take twice as many as English.


class Phrases:
    """`say("count", some=7, all=12)`. A translation is a model's text, and never a template."""

    def __init__(self, translated: Mapping[str, str]) -> None:
        self.texts = ENGLISH | dict(translated)

    def __call__(self, name: str, /, **values: object) -> str:
        return SLOT.sub(lambda slot: str(values[slot[1]]), self.texts[name])


def phrases_for(llm: LLM, parts: Iterable[str]) -> dict[str, str]:
    """What a report with these parts says otherwise than `ENGLISH` does."""
    own = {"critic_misses": known_misses(str(llm.model(Role.CRITIC)))}
    if (tag := _language_tag(llm.language or "English")) == "en":
        return own
    # Part by part, so that a later report finds all but its new parts in the ledger.
    tables = [PARTS["always"] | own, *(PARTS[part] for part in parts)]
    if llm.profile(Role.ANALYST).small:
        tables = list(map(_labels, tables))
    asked = [dict(b) for table in tables for b in batches(table.items(), TRANSLATED_AT_ONCE)]
    translated = dict(ChainMap(*llm.map(Role.ANALYST, partial(_translate, llm), asked)))
    if translated.get("notice", ENGLISH["notice"]) != ENGLISH["notice"]:
        # No model may have the only word on this.
        translated["notice"] += f" ({ENGLISH['notice']})"
    return own | translated | {"language_tag": tag}


def _labels(table: Mapping[str, str]) -> dict[str, str]:
    """A small model reverses the sense of sentences. The notice keeps its English beside it."""
    return {n: text for n, text in table.items() if len(text.split()) <= LABEL or n == "notice"}


def _language_tag(language: str) -> str:
    """From its name in English or in itself. `und` stands for one that is not known."""
    known = [
        (str(about.get(key)).casefold(), tag) for tag, about in LANG_INFO.items() for key in NAMES
    ]
    # “Chinese” is only the last word of a name.
    tags = {name.split()[-1]: tag for name, tag in reversed(known)} | dict(known)
    return tags.get(language.casefold(), "und")


def _translate(llm: LLM, english: Mapping[str, str]) -> dict[str, str]:
    """A phrase stays English if its translation is unusable, loses a slot or gains a number."""
    fields: dict[str, Any] = dict.fromkeys(english, Text)
    template = replace(TRANSLATE, reply=create_model("Translation", **fields))
    prompt = template.fill(language=llm.language, phrases=json.dumps(english))
    try:
        reply = llm.ask(prompt, f"translation/{digest(english.items())}")
    except Unusable:
        return {}
    return {
        name: text
        for name, text in reply
        if text and _slots_and_numbers(text) == _slots_and_numbers(english[name])
    }


def _slots_and_numbers(text: str) -> list[str]:
    return sorted(re.findall(r"\{\w*\}|\d+", text))
