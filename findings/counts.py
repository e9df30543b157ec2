"""A report's findings with their counts, splits and quotes, as a researcher has left them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F
from django.db.models.functions import Substr
from pydantic import BaseModel

from findings.models import Finding, Quote, Report
from findings.votes import Vote, best_quotes, histories, rank, shifts, side, volunteers
from personas.models import Persona, Stance

QUOTES_SHOWN, FEWEST_FOR_A_LONE_VOICE = 3, 3


class Quoted(BaseModel):
    id: int
    turn: int
    person: int
    wave: int
    text: str
    start: int
    end: int
    supports: bool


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


class Tally:
    """One finding's votes, and those of them to be quoted."""

    def __init__(self, parts: list[Finding], votes: list[Vote], most_quotes: int | None) -> None:
        self.parts, self.said = parts, histories(votes)
        self.with_flagged = side(histories(votes, with_flagged=True), True)
        self.backing, self.against = (
            best_quotes(self.said, s)[:most_quotes] for s in (True, False)
        )
        self.shifts = [shift for history in self.said.values() for shift in shifts(history)]
        self.turnabout = next(([before, after] for before, after in self.shifts if before), [])


def count_findings(
    report: Report, votes: dict[int, list[Vote]], groups: Groups, most_quotes: int | None
) -> list[Counted]:
    """The findings that somebody's words bear on, the widest first."""
    findings = list(report.findings.all())
    tallies = [
        Tally([f, *(p for p in findings if p.merged_into_id == f.pk)], votes[f.pk], most_quotes)
        for f in findings
        if not (f.removed or f.merged_into_id)
    ]
    tallies = sorted((t for t in tallies if t.said or t.with_flagged), key=lambda t: rank(t.said))
    quoted = _quoted([vote for t in tallies for vote in t.backing + t.against + t.turnabout])
    return [_count(tally, groups, quoted) for tally in tallies]


def _count(tally: Tally, groups: Groups, quoted: dict[int, Quoted]) -> Counted:
    whole, people = tally.parts[0], side(tally.said, True)
    return Counted(
        id=whole.pk,
        claim=whole.claim,
        themes=[part.theme for part in tally.parts],
        question=whole.question,
        people=people,
        people_with_flagged=tally.with_flagged,
        people_against=side(tally.said, False),
        lone_voice=len(people) == 1 and len(groups.stances) >= FEWEST_FOR_A_LONE_VOICE,
        by_stance=sorted(
            _shares(groups.stances, people), key=lambda share: Stance.values.index(share.group)
        ),
        by_segment={quota: _shares(of, people) for quota, of in sorted(groups.quotas.items())},
        volunteered=volunteers(tally.said),
        changes=[
            Change(person=to.person, wave=to.wave, supports=to.supports, reversal=bool(before))
            for before, to in tally.shifts
        ],
        quotes=[quoted[vote.id] for vote in tally.backing],
        dissent=[quoted[vote.id] for vote in tally.against],
        turnabout=[quoted[vote.id] for vote in tally.turnabout],
    )


def _shares(group_of: dict[int, str], people: list[int]) -> list[Share]:
    some, sizes = Counter(map(group_of.get, people)), Counter(group_of.values())
    return [Share(group=group, some=some[group], all=sizes[group]) for group in sorted(sizes)]


def _quoted(votes: list[Vote]) -> dict[int, Quoted]:
    quotes = Quote.objects.filter(pk__in=[vote.id for vote in votes]).annotate(
        person=F("turn__interview__persona"),
        wave=F("turn__interview__wave__number"),
        text=Substr("turn__answer", F("start") + 1, F("end") - F("start")),
    )
    return {row["id"]: Quoted.model_validate(row) for row in quotes.values(*Quoted.model_fields)}
