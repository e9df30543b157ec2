"""Waves: setting out a study's own, and adding follow-ups and chats."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction

from intake.errors import BadInput
from intake.files import MOST_QUESTIONS
from interviews.changes import able_to_go_on, reopen
from interviews.checks import check_models
from interviews.models import Interview, Study, Wave
from interviews.naming import Roll
from interviews.periods import EventSpec
from interviews.questionnaire import as_stored
from interviews.rooms import open_rooms
from interviews.spec import FollowUpSpec, QuestionSpec, WaveSpec, guide_of
from personas.models import Persona

SITTING = timedelta(hours=12)


def as_asked(spec: WaveSpec, probes: int) -> dict[str, Any]:
    """The fields of a wave that say what it asks."""
    guide = guide_of(spec.questions, probes)
    return {"questions": guide, "survey": as_stored(spec.survey), "company": spec.company}


def set_out(study: Study) -> None:
    """As a study starts: the rooms of its first wave, and the later waves that it lists."""
    open_rooms(study, study.waves.get())
    for given in study.later:
        _add_waves(study, FollowUpSpec(**given), ())


def try_setting_out(study: Study) -> None:
    """So that a name or a size that would be refused at the start is refused now."""
    with transaction.atomic():
        set_out(Study.objects.get(pk=study.pk))
        transaction.set_rollback(True)


@transaction.atomic
def follow_up(study: Study, spec: FollowUpSpec, people: Sequence[Persona] = ()) -> Wave:
    """Ask the same people more. The clock moves here, once, however often the wave is retried."""
    study = able_to_go_on(study)
    reopen(study, report_due=True)
    return _add_waves(study, spec, people)[0]


@transaction.atomic
def chat(study: Study, person: Persona, question: QuestionSpec) -> None:
    """Messages to one person in one sitting share a wave."""
    study = able_to_go_on(study)
    check_models(study.model_by_role, [question.ask])
    reopen(study)
    guide, wave = guide_of([question], probes=0), study.waves.latest("number")
    theirs = wave.interviews.filter(persona=person, error="")
    same_sitting = wave.is_chat and wave.now() - wave.date < SITTING
    if same_sitting and len(wave.questions) < MOST_QUESTIONS and theirs.exists():
        wave.questions += guide
        wave.save()
        theirs.update(state=Interview.State.TALKING)
    else:
        _add_wave(study, [person], questions=guide, is_chat=True)


def _add_waves(study: Study, spec: FollowUpSpec, people: Sequence[Persona]) -> list[Wave]:
    """One, or a diary's many. Without `people`, they are for those whom the spec names."""
    check_models(study.model_by_role, [*spec.asked_texts, *(event.text for event in spec.events)])
    if spec.shows_its_concept and not study.concept:
        raise BadInput("This study has no concept to show.")
    roll = Roll(study)
    if not (people := people or roll.find(spec.who)):
        raise BadInput("There is nobody to ask.")
    asked = as_asked(spec, study.probes if spec.probes is None else spec.probes)
    events, waves, passed = [_resolved(study, roll, event) for event in spec.events], [], 0
    for days in spec.gaps:
        own = [
            e | {"day": e["day"] - passed} for e in events if 0 < e["day"] - passed <= (days or 1)
        ]
        gap = {"days": days, "life": spec.life, "events": own} if days or own else {}
        study.panel.skipped += timedelta(days)
        waves.append(_add_wave(study, people, **asked, gap=gap))
        open_rooms(study, waves[-1])
        passed += days
    study.panel.save()
    return waves


def _resolved(study: Study, roll: Roll, event: EventSpec) -> dict[str, Any]:
    if study.concept and event.may_mean_the_concept:
        raise BadInput(
            f"Does “{event.text[:60]}” let them use the concept? "
            "End it with [gives concept] or [gives nothing]."
        )
    people = [person.pk for person in roll.find(event.who)] if event.who else None
    return {
        "text": event.text,
        "day": event.day,
        "people": people,
        "gives": event.gives == "concept",
    }


def _add_wave(study: Study, people: Sequence[Persona], **fields: Any) -> Wave:
    wave = study.waves.create(
        **fields,
        number=study.waves.count() + 1,
        date=study.panel.now(),
        skipped=study.panel.skipped,
    )
    Interview.objects.bulk_create(Interview(wave=wave, persona=person) for person in people)
    return wave
