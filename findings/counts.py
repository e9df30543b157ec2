"""Counting the people behind a finding. A person counts once, and only with a quote."""

from collections import Counter
from collections.abc import Iterable

from pydantic import BaseModel

from findings.models import Finding, Quote, Report


class Quoted(BaseModel):
    turn: int
    person: int
    wave: int
    text: str
    start: int
    end: int


class Counted(BaseModel):
    claim: str
    people: list[int]
    people_with_flagged: list[int]
    by_stance: dict[str, int]
    volunteered: list[int]
    quotes: list[Quoted]
    dissent: list[Quoted]


def count_findings(report: Report) -> list[Counted]:
    """The findings that somebody's words support, the widest first."""
    quotes: dict[Finding, list[Quote]] = {finding: [] for finding in report.findings.all()}
    for quote in (
        Quote.objects.filter(finding__report=report)
        .select_related("finding", "turn__interview__persona", "turn__interview__wave")
        .order_by("turn__interview_id", "turn__position")
    ):
        quotes[quote.finding].append(quote)
    counted = [_count(finding.claim, its_quotes) for finding, its_quotes in quotes.items()]
    return sorted((c for c in counted if c.people_with_flagged), key=lambda c: -len(c.people))


def _count(claim: str, quotes: list[Quote]) -> Counted:
    sound = [quote for quote in quotes if not quote.flagged]
    last_words = _last_words(sound)
    backing = {person: quote for person, quote in last_words.items() if quote.supports}
    unprompted = {_person(quote) for quote in sound if quote.supports and not quote.prompted}
    with_flagged = {person for person, quote in _last_words(quotes).items() if quote.supports}
    return Counted(
        claim=claim,
        people=sorted(backing),
        people_with_flagged=sorted(with_flagged),
        by_stance=Counter(quote.turn.interview.persona.stance for quote in backing.values()),
        volunteered=sorted(unprompted & backing.keys()),
        quotes=[_quoted(quote) for quote in backing.values()],
        dissent=[_quoted(quote) for quote in last_words.values() if not quote.supports],
    )


def _last_words(quotes: Iterable[Quote]) -> dict[int, Quote]:
    """Somebody who changes their mind counts where they ended up."""
    return {_person(quote): quote for quote in quotes}


def _person(quote: Quote) -> int:
    return quote.turn.interview.persona_id


def _quoted(quote: Quote) -> Quoted:
    return Quoted(
        turn=quote.turn_id,
        person=_person(quote),
        wave=quote.turn.interview.wave.number,
        text=str(quote),
        start=quote.start,
        end=quote.end,
    )
