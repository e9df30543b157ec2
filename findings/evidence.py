"""Where each person stands on each claim, with the sentence that shows it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import BaseModel, create_model

from findings.excerpts import Excerpt, Position
from findings.models import Finding, Quote
from findings.sifting import sift
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import numbered
from interviews.models import Study

EVIDENCE = Template("findings", "evidence", Role.ANALYST, BaseModel, max_tokens=600)


def gather(llm: LLM, study: Study, findings: list[Finding], excerpt: Excerpt) -> Iterator[Quote]:
    positions = _read(llm, study, [finding.claim for finding in findings], excerpt)
    for finding, position in zip(findings, positions, strict=True):
        if position.stance == "silent":
            continue
        for turn, span in numbered(excerpt.lines, [position.sentence]):
            yield Quote(
                finding=finding,
                turn=turn,
                start=span.start,
                end=span.end,
                supports=position.stance == "supports",
                prompted=position.prompted or turn.shows_concept,
                flagged=bool(turn.open_flags),
            )


def _read(llm: LLM, study: Study, claims: list[str], excerpt: Excerpt) -> Iterator[Position]:
    profile = llm.profile(Role.ANALYST)
    if profile.small and claims:
        yield from sift(llm, study.concept, claims, excerpt)
        return
    for first in range(0, len(claims), profile.judgements):
        batch = claims[first : first + profile.judgements]
        template = replace(EVIDENCE, reply=_positions(len(batch)))
        prompt = template.fill(study=study, excerpt=excerpt, claims=batch)
        yield from dict(llm.ask(prompt, f"{excerpt.step}/evidence/{digest(batch)}")).values()


@cache
def _positions(claims: int) -> type[BaseModel]:
    """A field for each claim. No provider enforces the length of a list, so one might skip some."""
    fields: dict[str, Any] = {f"claim_{n}": Position for n in range(1, claims + 1)}
    return create_model("Positions", **fields)
