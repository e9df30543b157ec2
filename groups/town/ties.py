"""Who knows whom, and who meets whom. The work grows with the ties, never with the pairs."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from groups.models import Tie
from interviews.models import Room

ACQUAINTANCES = "acquaintances"
CIRCLES = {"family": (1, 3), "colleagues": (2, 4), "friends": (2, 3)}  # The sizes that are drawn.
BY_CHANCE = 0.25  # Of meetings that could have been with somebody they know.


class Time(NamedTuple):
    name: str
    company: str  # The kind of tie that people look for then.


TIMES = (
    Time("morning", "family"),
    Time("midday", "colleagues"),
    Time("afternoon", ""),
    Time("evening", "friends"),
)


class Network:
    def __init__(self, ties: Iterable[Tie]) -> None:
        self.known: dict[int, dict[int, str]] = defaultdict(dict)
        for tie in ties:
            self.add(tie)

    def add(self, tie: Tie) -> None:
        self.known[tie.one_id][tie.other_id] = self.known[tie.other_id][tie.one_id] = tie.kind

    def pairs(self, people: Sequence[int], time: Time, seed: str) -> Iterator[tuple[int, int]]:
        """Each person meets at most one other: a tie, a tie's tie, or else whoever is about."""
        rng = random.Random(seed)
        free, left_over = set(people), []
        for person in rng.sample(people, len(people)):
            if person not in free:
                continue
            free.remove(person)
            known = self.known[person]
            near = [
                other for other, kind in known.items() if kind == time.company and other in free
            ]
            if not near or rng.random() < BY_CHANCE:
                near = [o for tie in known for o in self.known[tie] if o in free and o not in known]
            if near:
                free.remove(other := rng.choice(sorted(near)))
                yield person, other
            else:
                left_over.append(person)
        yield from zip(left_over[::2], left_over[1::2], strict=False)


def first_ties(room: Room, people: list[int]) -> list[Tie]:
    """Those that the researcher lists. Or else those of earlier waves, and drawn for newcomers."""
    earlier = Tie.objects.filter(room__wave__study=room.wave.study_id).order_by("pk")
    kept = [(tie.kind, [tie.one_id, tie.other_id]) for tie in earlier]
    tied = {person for _, pair in kept for person in pair}
    drawn = _drawn([person for person in people if person not in tied], random.Random(room.pk))
    circles = room.given["circles"] or [*kept, *drawn]
    present, kinds = set(people), dict[tuple[int, int], str]()
    for kind, circle in circles:
        for pair in combinations(sorted(present.intersection(circle)), 2):
            kinds.setdefault(pair, kind)
    return [
        Tie(room=room, one_id=a, other_id=b, kind=kind, day=0) for (a, b), kind in kinds.items()
    ]


def _drawn(people: list[int], rng: random.Random) -> Iterator[tuple[str, list[int]]]:
    for kind, sizes in CIRCLES.items():
        waiting = rng.sample(people, len(people))
        while waiting:
            yield kind, [waiting.pop() for _ in range(min(rng.randint(*sizes), len(waiting)))]
