"""Turning percentages into seats, exactly."""

from collections import Counter
from collections.abc import Mapping, Sequence

Shares = Mapping[str, float]
Seat = dict[str, str]


def apportion(shares: Shares, size: int) -> Counter[str]:
    """Whole people for each group, by largest remainder."""
    total = sum(shares.values())
    exact = {group: share * size / total for group, share in shares.items()}
    counts = Counter({group: int(number) for group, number in exact.items()})
    by_remainder = sorted(exact, key=lambda group: (counts[group] - exact[group], group))
    counts.update(by_remainder[: size - counts.total()])
    return counts


def open_seats(shares: Shares, taken: Sequence[str], seats: int) -> Counter[str]:
    """How to fill `seats` so that, with the people in `taken`, the shares are met or nearest."""
    wanted = apportion(shares, seats + len(taken)) - Counter(taken)
    return apportion(wanted, seats) if wanted else Counter()


def deal(columns: Mapping[str, Counter[str]], size: int) -> list[Seat]:
    """Seats that meet every column's counts, each spread evenly over the columns before it.

    Shuffling would meet the counts too, but might make all the skeptics young.
    """
    seats: list[Seat] = [{} for _ in range(size)]
    for name, counts in columns.items():
        spread = sorted(
            ((place + 0.5) / count, group)
            for group, count in counts.items()
            for place in range(count)
        )
        seats.sort(key=lambda seat: list(seat.values()))
        for seat, (_, group) in zip(seats, spread, strict=True):
            seat[name] = group
    return seats
