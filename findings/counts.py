"""Counting the people behind a finding. A person counts once, and only with a quote."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F
from django.db.models.functions import Substr
from pydantic import BaseModel

from findings.models import Finding, Quote, Report


class Quoted(BaseModel, from_attributes=True):
    id: int
    turn: int
    person: int
    wave: int
    text: str
    start: int
    end: int


class Counted(BaseModel):
    id: int
    claim: str
    people: list[int]
    people_with_flagged: list[int]
    by_stance: dict[str, int]
    volunteered: list[int]
    quotes: list[Quoted]
    dissent: list[Quoted]


class Row(NamedTuple):
    """A quote with its speaker. Thousands of these load far faster than model instances."""

    id: int
    finding: int
    turn: int
    person: int
    stance: str
    wave: int
    text: str
    start: int
    end: int
    supports: bool
    prompted: bool
    flagged: bool


def count_findings(report: Report) -> list[Counted]:
    """The findings that somebody's words support, the widest first."""
    findings = list(report.findings.all())
    quotes = Quote.objects.filter(finding__in=findings).annotate(
        person=F("turn__interview__persona"),
        stance=F("turn__interview__persona__stance"),
        wave=F("turn__interview__wave__number"),
        text=Substr("turn__answer", F("start") + 1, F("end") - F("start")),
    )
    rows = defaultdict(list)
    for values in quotes.order_by("turn__interview_id", "turn__position").values_list(*Row._fields):
        row = Row(*values)
        rows[row.finding].append(row)
    counted = [_count(finding, rows[finding.pk]) for finding in findings]
    return sorted((c for c in counted if c.people_with_flagged), key=lambda c: -len(c.people))


def _count(finding: Finding, quotes: list[Row]) -> Counted:
    sound = [quote for quote in quotes if not quote.flagged]
    last_words = _last_words(sound)
    backing = [quote for quote in last_words if quote.supports]
    unprompted = {quote.person for quote in sound if quote.supports and not quote.prompted}
    people = sorted(quote.person for quote in backing)
    return Counted(
        id=finding.pk,
        claim=finding.claim,
        people=people,
        people_with_flagged=sorted(q.person for q in _last_words(quotes) if q.supports),
        by_stance=Counter(quote.stance for quote in backing),
        volunteered=[person for person in people if person in unprompted],
        quotes=[Quoted.model_validate(quote) for quote in backing],
        dissent=[Quoted.model_validate(quote) for quote in last_words if not quote.supports],
    )


def _last_words(quotes: Iterable[Row]) -> list[Row]:
    """Somebody who changes their mind counts where they ended up."""
    return list({quote.person: quote for quote in quotes}.values())
