"""The answer to a study's goal, and the questions to take to real customers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from director.wording import leads, mended
from findings.counts import Counted
from findings.judging import ForEach
from findings.uncounting import numbers_in, uncounted
from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import FilledText, Text, numbered
from interviews.models import Study

MAIN_FINDINGS, MOST_SENTENCES, MOST_READ = 5, 3, 15

# Sentences, each with the claims that it rests on. None marks one that was refused.
Written = list[tuple[str, list[str]] | None]


class Standing(NamedTuple):
    claim: str
    agree: int
    disagree: int


class Point(BaseModel):
    findings: list[int]
    sentence: FilledText


class Summary(BaseModel):
    points: list[Point]


class Sentence(BaseModel):
    text: str
    findings: list[int]


SUMMARY = Template("findings", "summary", Role.ANALYST, Summary, max_tokens=400, prose=True)
QUESTIONS = ForEach("questions", Text, tokens_each=60, prose=True)


def write_summary(llm: LLM, study: Study, ranked: Sequence[Standing], heard: int) -> Written:
    """With none, the claims stand in. A small model is not asked: it invents agreement."""
    if not (ranked := ranked[:MOST_READ]) or llm.profile(Role.ANALYST).small:
        return []
    claims = [standing.claim for standing in ranked]
    prompt = SUMMARY.fill(study=study, ranked=ranked, heard=heard, most=MOST_SENTENCES)
    try:
        points = llm.ask(prompt, f"study/{study.pk}/summary/{digest([*ranked, heard])}").points
    except Unusable:
        return []
    given = numbers_in([study.goal, study.concept, *claims])
    written = [(uncounted(p.sentence, given), numbered(claims, p.findings)) for p in points]
    return [point if all(point) else None for point in written[:MOST_SENTENCES]]


def standing_summary(written: Written, findings: list[Counted]) -> list[Sentence]:
    """A sentence goes once a claim under it is edited. The main claims then fill the gap."""
    spoken_of = [finding for finding in findings if finding.people or finding.people_against]
    ids = {finding.claim: finding.id for finding in spoken_of}
    kept = [
        Sentence(text=text, findings=[ids[claim] for claim in claims])
        for text, claims in filter(None, written)
        if ids.keys() >= set(claims)
    ]
    if written and len(kept) == len(written):
        return kept
    covered = {pk for sentence in kept for pk in sentence.findings}
    # What people made of an idea put to them answers the goal, however few they were.
    reaction = [finding for finding in spoken_of if not finding.volunteered][:1]
    main = {f.id: f.claim for f in spoken_of[:MOST_SENTENCES] + reaction if f.id not in covered}
    return [Sentence(text=claim, findings=[pk]) for pk, claim in main.items()] + kept


def write_questions(llm: LLM, study: Study, claims: list[str]) -> dict[str, str]:
    """By claim. One that has none gets a plain question in the report."""
    with suppress(Unusable):
        asked = QUESTIONS.ask(llm, claims, f"study/{study.pk}")
        given = numbers_in([study.concept, *claims])
        neutral = (uncounted(mended(question)[0], given) for question in asked)
        return {claim: q for claim, q in zip(claims, neutral, strict=True) if not leads(q)}
    return {}
