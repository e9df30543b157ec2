"""Keeping what was imported, and deleting it with all that came from it."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet

from inference import ledger
from inference.catalog import Role
from intake.errors import BadInput
from interviews.changes import locked
from interviews.materials import ONLY_PICTURES, Material, Pictures, RealInterview
from interviews.models import Import, Interview, Study

Kind = TypeVar("Kind", bound=Material)


def stage(user: User, material: Material) -> Import:
    """Until the form that it was uploaded to is saved."""
    return Import.objects.create(user=user, kind=material.kind, content=material.model_dump())


def staged(user: User, ids: Sequence[str]) -> QuerySet[Import]:
    return Import.objects.filter(user=user, pk__in=[pk for pk in ids if pk.isdecimal()])


def keep(study: Study, materials: Sequence[Material]) -> list[Material]:
    """Gives those that the study did not have yet."""
    kept, added = [stored.material.identity for stored in study.imports.all()], []
    for material in materials:
        if material.identity not in kept:
            study.imports.create(kind=material.kind, content=material.model_dump())
            kept.append(material.identity)
            added.append(material)
    return added


def imported(study: Study, kind: type[Kind]) -> list[tuple[Import, Kind]]:
    stored = study.imports.filter(kind=kind.kind)
    return [(one, one.material) for one in stored if isinstance(one.material, kind)]


@transaction.atomic
def add_real_interviews(study: Study, materials: Sequence[Material]) -> None:
    """Real fieldwork often follows the simulated. The next report sets them side by side."""
    if any(not isinstance(real, RealInterview) or real.twin for real in materials):
        raise BadInput("Only a transcript for the findings can be added to a study that has run.")
    if not keep(locked(study), materials):
        raise BadInput("This study has that interview already.")
    Study.objects.filter(pk=study.pk).update(revision=F("revision") + 1)


@transaction.atomic
def delete_import(study: Study, stored: Import) -> None:
    """With its people and all that they said, and its words in the ledger."""
    study = locked(study)
    if stored.kind == Pictures.kind:
        if study.started:
            raise BadInput("People have been shown these pictures. They go with the study.")
        if study.concept == ONLY_PICTURES and len(imported(study, Pictures)) == 1:
            raise BadInput("These pictures are all of the concept. Describe it in words first.")
    else:
        stored.people.all().delete()
        ledger.erase(study.account.calls.filter(pk__in=list(_calls_it_may_be_in(study))))
    unsaved = Import.objects.filter(user__studies=study, content__file=stored.material.file)
    unsaved.delete()  # Copies in forms that were abandoned.
    stored.delete()
    Study.objects.filter(pk=study.pk).update(revision=F("revision") + 1)


def _calls_it_may_be_in(study: Study) -> Iterator[int]:
    """All but those for one of the people who are left. The analyst reads across everybody."""
    if study.waves.exclude(company={}).exists():  # And in company, anybody may have heard them.
        yield from study.account.calls.values_list("pk", flat=True)
        return
    records: dict[str, QuerySet[Any]] = {
        "person": study.panel.people.all(),
        "interview": Interview.objects.filter(wave__study=study),
        "turn": study.turns,
    }
    left = {
        (name, str(pk))
        for name, rows in records.items()
        for pk in rows.values_list("pk", flat=True)
    }
    for pk, role, step in study.account.calls.values_list("pk", "role", "step"):
        if role == Role.ANALYST or tuple(step.split("/")[:2]) not in left:
            yield pk
