"""Who is to be interviewed next."""

from django.db.models import Exists, OuterRef, Subquery

from inference.catalog import Role
from interviews.models import Interview, Room, Study
from personas.models import Persona


def next_in_line(study: Study) -> set[int]:
    """Only as many people as the model can serve, so that queues stay short.

    The latest wave goes first, since somebody is waiting for it; above all, for a chat.
    """
    if not study.started:
        return set()
    waiting = Interview.objects.filter(state__in=Interview.OPEN)
    together = waiting.filter(room__over=False, persona=OuterRef("persona"), pk__lte=OuterRef("pk"))
    waiting = waiting.filter(~Exists(together), wave__study=study).exclude(persona__story="")
    people = waiting.order_by("-wave__is_chat", "-wave_id", "pk").values_list("persona", flat=True)
    return set(people[: study.llm.profile(Role.PERSONA).width])


def rooms_due(study: Study) -> list[int]:
    """Those whose people have all finished their earlier waves."""
    waiting = Interview.objects.filter(state__in=Interview.OPEN)
    earlier = waiting.filter(persona=OuterRef("persona"), pk__lt=OuterRef("pk"))
    inside = waiting.filter(room=OuterRef("pk"))
    rooms = Room.objects.filter(Exists(inside), wave__study=study, over=False)
    free = rooms.exclude(Exists(inside.filter(Exists(earlier))))
    return list(free.values_list("pk", flat=True)[: study.llm.profile(Role.PERSONA).width])


def fail_uncast(study: Study) -> None:
    """A person with no story has no interview, and the report says why."""
    cause = Persona.objects.filter(pk=OuterRef("persona")).values("error")
    Interview.objects.filter(
        wave__study=study, persona__error__gt="", state__in=Interview.OPEN
    ).update(state=Interview.State.FAILED, error=Subquery(cause))
