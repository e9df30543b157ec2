"""From interviews to themes: notes on each, then claims across the notes."""

from functools import partial

from pydantic import BaseModel

from findings.clustering import claims_of_clusters
from findings.excerpts import Excerpt, Said
from findings.uncounting import countable
from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import FilledText, batches, leading
from interviews.models import Study, Turn

MOST_NOTES, MOST_THEMES = 8, 12
REMARK_WORDS = range(5, 60)


class Notes(BaseModel):
    notes: list[FilledText]


class Themes(BaseModel):
    claims: list[FilledText]


NOTES = Template("findings", "notes", Role.ANALYST, Notes, max_tokens=400, prose=True)
THEMES = Template("findings", "themes", Role.ANALYST, Themes, max_tokens=500, prose=True)


def take_notes(llm: LLM, study: Study, excerpt: Excerpt[Said]) -> list[str]:
    if llm.profile(Role.ANALYST).small and (remark := _remark(excerpt)):
        return [remark]
    most = min(MOST_NOTES, 3 + len(excerpt.lines) // 6)
    prompt = NOTES.fill(study=study, excerpt=excerpt, most=most)
    return llm.ask(prompt, f"{excerpt.step}/notes").notes[:most]


def form_themes(
    llm: LLM, study: Study, notes: list[str], known: list[str], numbers: set[str]
) -> list[str]:
    """Those that are not known yet. They may hold only the numbers given."""
    form = claims_of_clusters if llm.profile(Role.ANALYST).small else _claims_in_rounds
    seen, themes = {_gist(theme) for theme in known}, []
    for claim in form(llm, study, notes, known) if notes else []:
        if (theme := countable(" ".join(claim.split()), numbers)) and _gist(theme) not in seen:
            seen.add(_gist(theme))
            themes.append(theme)
    return themes


def are_crowded(llm: LLM, notes: list[str], themes: list[str]) -> bool:
    """Whether a rarer theme would have had no room. A small model's are as many as its groups."""
    return llm.profile(Role.ANALYST).small or len(themes) >= _most_themes(notes, [])


def _remark(excerpt: Excerpt[Said]) -> str:
    """One short answer is its own note, which saves a slow model a call."""
    turn = excerpt.lines[0].turn
    said = " ".join(line.span.text for line in excerpt.lines)
    alone = (
        turn is excerpt.lines[-1].turn
        and isinstance(turn, Turn)
        and turn.interview.wave.number == 1
    )
    return said if alone and len(said.split()) in REMARK_WORDS else ""


def _claims_in_rounds(llm: LLM, study: Study, notes: list[str], known: list[str]) -> list[str]:
    """Many notes are read in batches, whose claims are the notes of the next round."""
    known = leading(known, llm.profile(Role.ANALYST).budget // 4)
    most = _most_themes(notes, known)
    bare = THEMES.fill(study=study, notes=[], known=known, most=most)
    room = llm.profile(Role.ANALYST).budget - bare.tokens
    read = partial(_claims, llm, study, known, most)
    while True:
        groups = list(batches(notes, room))
        formed = llm.map(Role.ANALYST, read, groups)
        claims = list(dict.fromkeys(claim for claims in formed for claim in claims))
        if len(groups) <= 1 or len(claims) >= len(notes):
            return claims
        notes = claims


def _claims(llm: LLM, study: Study, known: list[str], most: int, notes: list[str]) -> list[str]:
    prompt = THEMES.fill(study=study, notes=notes, known=known, most=most)
    return llm.ask(prompt, f"study/{study.pk}/themes/{digest([notes, known])}").claims[:most]


def _most_themes(notes: list[str], known: list[str]) -> int:
    return min(MOST_THEMES // (2 if known else 1), 2 + len(notes) // 4)


def _gist(claim: str) -> str:
    return claim.casefold().rstrip(". ")
