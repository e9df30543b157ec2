"""An order in which to deal things out, so that no stance or quota gets all of one kind."""

from collections.abc import Sequence
from hashlib import sha256

from personas.models import Persona


def in_strata(people: Sequence[Persona]) -> list[Persona]:
    """By stance, then by each quota in turn, and in an order drawn afresh within each group.

    Any fixed order would have a period, and dealing in turn would fall into step with it.
    """

    def place(numbered: tuple[int, Persona]) -> list[bytes]:
        number, person = numbered
        path = [person.stance, *sorted(person.segments.items()), number]
        return [sha256(ascii(path[: depth + 1]).encode()).digest() for depth in range(len(path))]

    return [person for _, person in sorted(enumerate(people), key=place)]
