"""A researcher's word on an answer, which outranks the Critic's."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from interviews.changes import locked
from interviews.models import Flag, Study, Turn
from interviews.spec import FlagSpec
from personas.memory import set_excluded


@transaction.atomic
def add_flag(study: Study, turn: Turn, spec: FlagSpec, user: User) -> None:
    locked(study)
    turn.flags.standing().get_or_create(turn=turn, raised_by=user, **spec.model_dump())
    _take_effect(study, turn)


@transaction.atomic
def set_dismissed(study: Study, flag: Flag, by: User | None) -> None:
    """Dismissed by nobody, a flag stands again."""
    locked(study)
    Flag.objects.filter(pk=flag.pk).update(dismissed_by=by)
    _take_effect(study, flag.turn)


def _take_effect(study: Study, turn: Turn) -> None:
    set_excluded(turn.memory, turn.flags.standing().exists())
    Study.objects.filter(pk=study.pk).update(revision=F("revision") + 1)
