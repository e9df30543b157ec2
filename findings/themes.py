"""From interviews to themes: notes on each, then claims across the notes."""

from functools import partial

from pydantic import BaseModel

from findings.excerpts import Excerpt
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import FilledText, batches
from interviews.models import Study

MOST_NOTES, MOST_THEMES = 8, 10


class Notes(BaseModel):
    notes: list[FilledText]


class Themes(BaseModel):
    claims: list[FilledText]


NOTES = Template("findings", "notes", Role.ANALYST, Notes, max_tokens=400, prose=True)
THEMES = Template("findings", "themes", Role.ANALYST, Themes, max_tokens=400, prose=True)


def take_notes(llm: LLM, study: Study, excerpt: Excerpt) -> list[str]:
    most = min(MOST_NOTES, 3 + len(excerpt.lines) // 6)
    prompt = NOTES.fill(study=study, excerpt=excerpt, most=most)
    return llm.ask(prompt, f"{excerpt.step}/notes").notes[:most]


def form_themes(llm: LLM, study: Study, notes: list[str]) -> list[str]:
    """Many notes are read in batches, whose claims are the notes of the next round."""
    budget = int(llm.profile(Role.ANALYST).budget * 0.8)
    while notes:
        groups = list(batches(notes, budget))
        formed = llm.map(Role.ANALYST, partial(_claims, llm, study), groups)
        claims = list(dict.fromkeys(claim for claims in formed for claim in claims))
        if len(groups) == 1 or len(claims) >= len(notes):
            return claims
        notes = claims
    return []


def _claims(llm: LLM, study: Study, notes: list[str]) -> list[str]:
    # A small model pays for each claim with several calls an interview.
    most = min(MOST_THEMES, 2 + len(notes) // (8 if llm.profile(Role.ANALYST).small else 4))
    prompt = THEMES.fill(study=study, notes=notes, most=most)
    return llm.ask(prompt, f"study/{study.pk}/themes/{digest(notes)}").claims[:most]
