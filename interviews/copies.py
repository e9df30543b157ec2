"""A throwaway copy of a study's first wave. It has no members, and its original pays for it."""

from typing import Any

from django.db import transaction

from inference.models import Account
from interviews.materials import with_materials
from interviews.models import Interview, Study
from interviews.reading import read
from interviews.seating import seat_people
from interviews.study_file import as_given
from interviews.study_spec import StudySpec
from personas.models import Memory, Panel, Persona


@transaction.atomic
def copy_study(study: Study, fresh_cast: bool, **changes: Any) -> Study:
    """It is never under way, so no worker takes it up. Whoever made it conducts it."""
    names = ("title", "goal", "concept", "language", "probes", "model_by_role")
    copy = Study.objects.create(
        **{name: getattr(study, name) for name in names} | changes,
        copy_of=study,
        started=True,
        report_due=False,
        stage=Study.Stage.DONE,
        panel=Panel.objects.create(audience=study.panel.audience, mix=study.panel.mix),
        account=Account.objects.create(budget=0),
    )
    for stored in study.imports.all():
        copy.imports.create(kind=stored.kind, content=stored.content)
    first = study.waves.get(number=1)
    wave = copy.waves.create(
        number=1, questions=first.questions, survey=first.survey, date=copy.panel.now()
    )
    if fresh_cast:
        seat_people(copy, spec_of(study))
    else:
        people = _with_backgrounds_only(study.panel, copy.panel)
        Interview.objects.bulk_create(Interview(wave=wave, persona=person) for person in people)
    return copy


def spec_of(study: Study) -> StudySpec:
    materials = [stored.material for stored in study.imports.all()]
    return read(StudySpec, with_materials(as_given(study), materials))


def discard_copies(study: Study) -> None:
    for copy in study.copies.all():
        copy.panel.delete()
        copy.account.delete()


def _with_backgrounds_only(old: Panel, new: Panel) -> list[Persona]:
    people = {person.pk: person for person in old.people.filter(error="")}
    kinds = [Memory.Kind.BACKGROUND, Memory.Kind.REAL]
    memories = list(Memory.objects.filter(persona__in=people, kind__in=kinds))
    for person in people.values():
        person.pk, person.panel, person.has_concept = None, new, False
    Persona.objects.bulk_create(people.values(), 1_000)
    for memory in memories:
        memory.pk, memory.persona = None, people[memory.persona_id]
    Memory.objects.bulk_create(memories, 1_000)
    return list(people.values())
