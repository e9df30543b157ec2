"""Later waves: follow-ups and chats, and whom they are put to."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction

from intake.errors import BadInput
from intake.files import MOST_QUESTIONS
from interviews.changes import able_to_go_on, reopen
from interviews.models import Interview, Study, Wave
from interviews.questionnaire import as_stored
from interviews.spec import FollowUpSpec, QuestionSpec, guide_of
from interviews.studies import check_models
from personas.models import Persona

SITTING = timedelta(hours=12)


@transaction.atomic
def follow_up(study: Study, spec: FollowUpSpec, people: Sequence[Persona]) -> Wave:
    """Ask the same people more. The clock moves here, once, however often the wave is retried."""
    study = able_to_go_on(study)
    closed = spec.survey.prompted_texts if spec.survey else []
    check_models(study.model_by_role, [*(question.ask for question in spec.questions), *closed])
    shown = spec.survey and spec.survey.shows_the_studys_concept
    if not study.concept and (shown or any(question.show for question in spec.questions)):
        raise BadInput("This study has no concept to show.")
    if not people:
        raise BadInput("There is nobody to ask.")
    reopen(study, report_due=True)
    study.panel.skipped += spec.after
    study.panel.save()
    guide = guide_of(spec.questions, study.probes if spec.probes is None else spec.probes)
    return _add_wave(study, people, questions=guide, survey=as_stored(spec.survey))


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


def find_people(study: Study, names: Sequence[str]) -> list[Persona]:
    """The people meant by names, first names or ids. No names means everybody."""
    people = list(study.panel.people.filter(error=""))
    return list(dict.fromkeys(_find(people, name) for name in names)) or people


def _find(people: list[Persona], name: str) -> Persona:
    words = name.casefold().split()
    found = [p for p in people if p.name.casefold().split() == words or [str(p.pk)] == words]
    found = found or [p for p in people if words and set(words) <= set(p.name.casefold().split())]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{person.pk} ({person})" for person in (found or people)[:20])
    cause = "More than one person is" if found else "Nobody in this study is"
    raise BadInput(f"{cause} called “{name}”. Give one of these ids: {choices}.")


def _add_wave(study: Study, people: Sequence[Persona], **fields: Any) -> Wave:
    wave = study.waves.create(
        **fields,
        number=study.waves.count() + 1,
        date=study.panel.now(),
        skipped=study.panel.skipped,
    )
    Interview.objects.bulk_create(Interview(wave=wave, persona=person) for person in people)
    return wave
