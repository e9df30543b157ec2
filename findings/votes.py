"""What quotes count for. A person counts once, only with a quote, and where they ended up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from findings.models import Quote
from interviews.models import Flag

TELLING_LENGTH = 110  # Characters: long enough to stand alone, and short enough to be read.


class Vote(NamedTuple):
    """A quote as plain values, thousands of which load far faster than model instances.

    They sort as they were spoken.
    """

    person: int
    wave: int
    turn: int
    start: int
    end: int
    supports: bool
    id: int
    prompted: bool
    flagged: bool
    edit: str

    @classmethod
    def of(cls, quote: Quote) -> "Vote":
        interview = quote.turn.interview
        own = (getattr(quote, name) for name in cls._fields[3:])
        return cls(interview.persona_id, interview.wave.number, quote.turn_id, *own)


def load_votes(quotes: QuerySet[Quote], heard: Iterable[int]) -> dict[int, list[Vote]]:
    """By finding, with those of the findings that were merged into it."""
    rows = quotes.annotate(
        whole=Coalesce("finding__merged_into", "finding"),
        person=F("turn__interview__persona"),
        wave=F("turn__interview__wave__number"),
        # A flag counts at once. Lifting one takes a new report, since the answer was read apart.
        doubted=Q(flagged=True) | Q(turn__in=Flag.objects.standing().values("turn")),
    )
    fields = ["doubted" if name == "flagged" else name for name in Vote._fields]
    votes, people = defaultdict(list), set(heard)
    for finding, *values in rows.order_by().values_list("whole", *fields):
        if (vote := Vote(*values)).person in people:
            votes[finding].append(vote)
    return votes


def histories(votes: Iterable[Vote], with_flagged: bool = False) -> dict[int, list[Vote]]:
    """Each person's standing votes, in the order in which they spoke."""
    said, dropped = defaultdict(list), Quote.Edit.DROPPED.value
    for vote in sorted(votes):
        if vote.edit != dropped and (with_flagged or not vote.flagged):
            said[vote.person].append(vote)
    return said


def side(said: dict[int, list[Vote]], supports: bool) -> list[int]:
    return [person for person, history in said.items() if history[-1].supports == supports]


def volunteers(said: dict[int, list[Vote]]) -> list[int]:
    return [p for p in side(said, True) if any(v.supports and not v.prompted for v in said[p])]


def rank(said: dict[int, list[Vote]]) -> tuple[int, int]:
    """Sorts the widest finding first, and of two as wide, the more volunteered."""
    return -len(side(said, True)), -len(volunteers(said))


def best_quotes(said: dict[int, list[Vote]], supports: bool) -> list[Vote]:
    """One from each person on a side: a researcher's choice first, then what was volunteered."""

    def merit(vote: Vote) -> tuple[bool, bool, int]:
        distance = abs(vote.end - vote.start - TELLING_LENGTH)
        return not vote.edit, vote.prompted, distance

    each = (
        min((vote for vote in said[person] if vote.supports == supports), key=merit)
        for person in side(said, supports)
    )
    return sorted(each, key=merit)


def shifts(history: list[Vote]) -> Iterator[tuple[Vote | None, Vote]]:
    """Before and after each later wave in which somebody took a side, or left one."""
    before = None
    for after in {vote.wave: vote for vote in history}.values():
        if after.wave > 1 and (before is None or before.supports != after.supports):
            yield before, after
        before = after
