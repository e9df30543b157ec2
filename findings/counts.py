"""Counting the people behind a finding. A person counts once, and only with a quote."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Substr
from pydantic import BaseModel

from findings.models import Finding, Quote, Report
from interviews.models import Flag


class Quoted(BaseModel):
    id: int
    turn: int
    person: int
    wave: int
    text: str
    start: int
    end: int
    flagged_since: bool


class Counted(BaseModel):
    id: int
    claim: str
    people: list[int]
    people_with_flagged: list[int]
    people_against: list[int]
    by_stance: dict[str, int]
    volunteered: list[int]
    quotes: list[Quoted]
    dissent: list[Quoted]


class Vote(NamedTuple):
    """What a quote counts for. Thousands of these load far faster than model instances."""

    id: int
    person: int
    supports: bool
    prompted: bool
    flagged: bool


PERSON = F("turn__interview__persona")


def count_findings(report: Report, most_quotes: int | None = None) -> list[Counted]:
    """The findings that somebody's words support, the widest first."""
    findings = list(report.findings.all())
    stances = dict(report.study.panel.people.values_list("pk", "stance"))
    quotes = Quote.objects.filter(finding__in=findings).annotate(person=PERSON)
    in_order = quotes.order_by("turn__interview_id", "turn__position")
    votes = defaultdict(list)
    for finding, *vote in in_order.values_list("finding", *Vote._fields):
        votes[finding].append(Vote(*vote))
    counted = [_count(finding, votes[finding.pk], stances, most_quotes) for finding in findings]
    return sorted((c for c in counted if c.people_with_flagged), key=lambda c: -len(c.people))


def _count(
    finding: Finding, votes: list[Vote], stances: dict[int, str], most_quotes: int | None
) -> Counted:
    sound = [vote for vote in votes if not vote.flagged]
    last_words = _last_words(sound)
    backing = [vote for vote in last_words if vote.supports]
    against = [vote for vote in last_words if not vote.supports]
    unprompted = {vote.person for vote in sound if vote.supports and not vote.prompted}
    people = sorted(vote.person for vote in backing)
    quoted = _quoted(backing[:most_quotes] + against[:most_quotes])
    return Counted(
        id=finding.pk,
        claim=finding.claim,
        people=people,
        people_with_flagged=sorted(vote.person for vote in _last_words(votes) if vote.supports),
        people_against=sorted(vote.person for vote in against),
        by_stance=Counter(stances[person] for person in people),
        volunteered=[person for person in people if person in unprompted],
        quotes=[quoted[vote.id] for vote in backing[:most_quotes]],
        dissent=[quoted[vote.id] for vote in against[:most_quotes]],
    )


def _last_words(votes: Iterable[Vote]) -> list[Vote]:
    """Somebody who changes their mind counts where they ended up."""
    return list({vote.person: vote for vote in votes}.values())


def _quoted(votes: list[Vote]) -> dict[int, Quoted]:
    quotes = Quote.objects.filter(pk__in=[vote.id for vote in votes]).annotate(
        person=PERSON,
        wave=F("turn__interview__wave__number"),
        flagged_since=Exists(Flag.objects.filter(turn=OuterRef("turn"), dismissed_by=None)),
        text=Substr("turn__answer", F("start") + 1, F("end") - F("start")),
    )
    return {row["id"]: Quoted.model_validate(row) for row in quotes.values(*Quoted.model_fields)}
