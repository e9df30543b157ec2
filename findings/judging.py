"""Putting the same question about each of many items, as many at once as the model judges well."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel, create_model

from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import batches


@dataclass(frozen=True)
class ForEach:
    """A prompt that is given `items`, and replies with `item_1`, `item_2` and so on."""

    name: str
    judgement: Any  # The type of each.
    tokens_each: int
    sure: float = 0
    prose: bool = False

    def ask(self, llm: LLM, items: Sequence[object], step: str, **values: object) -> Iterator[Any]:
        """A judgement of each item, or None where the model was not sure enough."""
        profile = llm.profile(Role.ANALYST)
        for fitting in batches(items, profile.budget // 4):
            for first in range(0, len(fitting), profile.judgements):
                batch = fitting[first : first + profile.judgements]
                prompt = _template(self, len(batch)).fill(items=batch, **values)
                weighed = llm.weigh(prompt, f"{step}/{self.name}/{digest(batch)}")
                yield from (j if weighed.at_least(self.sure) else None for _, j in weighed.reply)


@cache
def _template(each: ForEach, items: int) -> Template[BaseModel]:
    """A field for each item. No provider enforces the length of a list, so one might skip some."""
    fields: dict[str, Any] = {f"item_{n}": (each.judgement, ...) for n in range(1, items + 1)}
    reply = create_model(each.name.title(), **fields)
    tokens = 20 + items * each.tokens_each
    return Template("findings", each.name, Role.ANALYST, reply, tokens, prose=each.prose)
