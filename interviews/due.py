"""What each open interview is waiting for, read from its rows alone."""

from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum

from interviews.models import Interview, Study, Turn
from personas.models import Persona
from personas.reflection import THRESHOLD


class Standing(NamedTuple):
    pk: int
    persona: int
    state: str
    unreviewed: int
    unreflected: int  # The summed importance of checked answers not yet reflected on.

    @property
    def reflection_due(self) -> bool:
        closes = self.state == Interview.State.CLOSING and not self.unreviewed
        return closes or self.unreflected >= THRESHOLD


def standings(interviews: QuerySet[Interview]) -> list[Standing]:
    unreflected = Q(turns__review=Turn.Review.CHECKED, turns__reflected=False)
    counted = interviews.filter(state__in=Interview.OPEN).annotate(
        unreviewed=Count("turns", filter=Q(turns__review=Turn.Review.PENDING)),
        unreflected=Sum("turns__memory__importance", filter=unreflected, default=0),
    )
    return sorted(map(Standing._make, counted.values_list(*Standing._fields)))


def due_work(interviews: QuerySet[Interview]) -> set[tuple[str, int]]:
    """Each kind of work that can start now, with the person it is for."""
    return {
        (kind, standing.persona)
        for standing in standings(interviews)
        for kind, due in (
            ("talk", standing.state == Interview.State.TALKING),
            ("review", standing.unreviewed),
            ("reflect", standing.reflection_due),
        )
        if due
    }


def fail_uncast(study: Study) -> None:
    """A person with no story has no interview, and the report says why."""
    cause = Persona.objects.filter(pk=OuterRef("persona")).values("error")
    Interview.objects.filter(
        wave__study=study, persona__error__gt="", state__in=Interview.OPEN
    ).update(state=Interview.State.FAILED, error=Subquery(cause))
