"""A report's findings with their counts, splits and quotes, as a researcher has left them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Substr
from pydantic import BaseModel

from findings.models import Finding, Quote, Report
from findings.votes import Vote, best_quotes, histories, rank, shifts, side, volunteers
from interviews.models import Flag
from personas.models import Persona, Stance

FEWEST_FOR_A_LONE_VOICE = 3


class Quoted(BaseModel):
    id: int
    turn: int
    person: int
    wave: int
    text: str
    start: int
    end: int
    supports: bool
    flagged_since: bool


class Share(BaseModel):
    group: str
    some: int
    all: int


class Change(BaseModel):
    person: int
    wave: int
    supports: bool
    reversal: bool  # Otherwise they had not spoken of it before.


class Counted(BaseModel):
    id: int
    claim: str
    themes: list[str]
    question: str
    people: list[int]
    people_with_flagged: list[int]
    people_against: list[int]
    lone_voice: bool
    by_stance: list[Share]
    by_segment: dict[str, list[Share]]
    volunteered: list[int]
    changes: list[Change]
    quotes: list[Quoted]
    dissent: list[Quoted]
    turnabout: list[Quoted]  # Before and after, from the first person to change sides.


class Groups(NamedTuple):
    """Each heard person's stance, and their group in each quota."""

    stances: dict[int, str]
    quotas: dict[str, dict[int, str]]

    @classmethod
    def of(cls, people: Iterable[Persona]) -> "Groups":
        groups = cls({}, defaultdict(dict))
        for person in people:
            groups.stances[person.pk] = person.stance
            for quota, group in person.segments.items():
                groups.quotas[quota][person.pk] = group
        return groups


def count_findings(
    report: Report, votes: dict[int, list[Vote]], groups: Groups, most_quotes: int | None
) -> list[Counted]:
    """The findings that somebody's words bear on, the widest first."""
    findings = list(report.findings.all())
    said = {f: histories(votes[f.pk]) for f in findings if not (f.removed or f.merged_into_id)}
    counted = (
        _count(
            [whole, *(part for part in findings if part.merged_into_id == whole.pk)],
            votes[whole.pk],
            groups,
            most_quotes,
        )
        for whole in sorted(said, key=lambda finding: rank(said[finding]))
    )
    return [f for f in counted if f.people or f.people_against or f.people_with_flagged]


def _count(
    parts: list[Finding], votes: list[Vote], groups: Groups, most_quotes: int | None
) -> Counted:
    said = histories(votes)
    people = side(said, True)
    backing, against = (best_quotes(said, supports)[:most_quotes] for supports in (True, False))
    shifted = [shift for history in said.values() for shift in shifts(history)]
    turnabout = next(([before, after] for before, after in shifted if before), [])
    quoted = _quoted(backing + against + turnabout)
    return Counted(
        id=parts[0].pk,
        claim=parts[0].claim,
        themes=[part.theme for part in parts],
        question=parts[0].question,
        people=people,
        people_with_flagged=side(histories(votes, with_flagged=True), True),
        people_against=side(said, False),
        lone_voice=len(people) == 1 and len(groups.stances) >= FEWEST_FOR_A_LONE_VOICE,
        by_stance=sorted(
            _shares(groups.stances, people), key=lambda share: Stance.values.index(share.group)
        ),
        by_segment={quota: _shares(of, people) for quota, of in sorted(groups.quotas.items())},
        volunteered=volunteers(said),
        changes=[
            Change(person=to.person, wave=to.wave, supports=to.supports, reversal=bool(before))
            for before, to in shifted
        ],
        quotes=[quoted[vote.id] for vote in backing],
        dissent=[quoted[vote.id] for vote in against],
        turnabout=[quoted[vote.id] for vote in turnabout],
    )


def _shares(group_of: dict[int, str], people: list[int]) -> list[Share]:
    some, sizes = Counter(map(group_of.get, people)), Counter(group_of.values())
    return [Share(group=group, some=some[group], all=sizes[group]) for group in sorted(sizes)]


def _quoted(votes: list[Vote]) -> dict[int, Quoted]:
    quotes = Quote.objects.filter(pk__in=[vote.id for vote in votes]).annotate(
        person=F("turn__interview__persona"),
        wave=F("turn__interview__wave__number"),
        flagged_since=Exists(Flag.objects.standing().filter(turn=OuterRef("turn"))),
        text=Substr("turn__answer", F("start") + 1, F("end") - F("start")),
    )
    return {row["id"]: Quoted.model_validate(row) for row in quotes.values(*Quoted.model_fields)}
