"""What a researcher can do to a study. Every door calls these."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from director.guide import Question
from inference.catalog import Model, configured_models
from inference.models import Account
from inference.prices import check_usable
from inference.text import count_tokens
from intake.errors import BadInput
from interviews.models import Interview, Study, Turn, Wave
from interviews.spec import FollowUpSpec, StudySpec, guide_of
from personas.memory import remember_stories
from personas.models import Panel, Persona
from personas.quotas import deal


def check_models(model_by_role: dict[str, str], texts: Iterable[str] = ()) -> None:
    """Refuse now what would only fail later: a missing key or price, or text that cannot fit."""
    longest = max(texts, key=count_tokens, default="")
    for model in map(Model.parse, set(model_by_role.values())):
        check_usable(model)
        if count_tokens(longest) > (room := model.profile.context // 8):
            raise BadInput(
                f"The text that begins “{longest[:40]}” is too long for {model}, which has room "
                f"for about {room * 3:,} characters in each. Shorten it, or use a hosted model."
            )


def checked_models(spec: StudySpec) -> dict[str, str]:
    models = configured_models()
    questions = (question.ask for question in spec.questions)
    check_models(models, [spec.goal, spec.audience, spec.concept, *questions])
    return models


@transaction.atomic
def create_study(spec: StudySpec, owner: User) -> Study:
    study = Study.objects.create(
        title=spec.title,
        goal=spec.goal,
        concept=spec.concept,
        probes=spec.probes,
        model_by_role=checked_models(spec),
        panel=Panel.objects.create(audience=spec.audience),
        account=Account.objects.create(budget=spec.budget),
    )
    study.members.add(owner)
    _add_wave(study, guide_of(spec.questions, spec.probes), _seat_people(study.panel, spec))
    return study


@transaction.atomic
def follow_up(study: Study, spec: FollowUpSpec, people: Sequence[Persona]) -> Wave:
    """Ask the same people more. The clock moves here, once, however often the wave is retried."""
    guide = guide_of(spec.questions, study.probes if spec.probes is None else spec.probes)
    check_models(study.model_by_role, (question.ask for question in guide))
    if not study.concept and any(question.shows_concept for question in guide):
        raise BadInput("This study has no concept to show.")
    if not people:
        raise BadInput("There is nobody to ask.")
    study = _reopen(study)
    study.panel.skipped += spec.after
    study.panel.save()
    return _add_wave(study, guide, people)


@transaction.atomic
def resume(study: Study, budget: Decimal | None = None) -> None:
    """Go on after a pause, and try again whatever failed."""
    check_models(study.model_by_role)
    if budget is not None:
        if budget < (spent := study.account.spent()):
            raise BadInput(f"The budget must be more than the ${spent:.2f} already spent.")
        Account.objects.filter(pk=study.account_id).update(budget=budget)
    interviews = Interview.objects.filter(wave__study=study)
    unchecked = Turn.objects.filter(interview__in=interviews, review=Turn.Review.FAILED)
    retried = (
        interviews.filter(state=Interview.State.DONE, turns__in=unchecked).update(
            state=Interview.State.CLOSING
        )
        + interviews.filter(state=Interview.State.FAILED).update(
            state=Interview.State.TALKING, error=""
        )
        + unchecked.update(review=Turn.Review.PENDING)
        + study.panel.people.exclude(error="").update(error="")
    )
    if retried or study.stage != Study.Stage.DONE:
        _reopen(study)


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


def _reopen(study: Study) -> Study:
    """Put a study back at the first stage; `advance` passes over those with nothing to do."""
    Study.objects.filter(pk=study.pk).update(
        stage=Study.Stage.CASTING, error="", revision=F("revision") + 1
    )
    Account.objects.filter(pk=study.account_id).update(hold="")
    return Study.objects.get(pk=study.pk)  # The update above has locked it.


def _seat_people(panel: Panel, spec: StudySpec) -> list[Persona]:
    people = [
        Persona(
            panel=panel,
            name=person.name,
            stance=person.stance,
            story=person.about,
            voice=person.voice,
            attributes=person.attributes,
            segments={k: v for k, v in person.attributes.items() if k in spec.panel.quotas},
        )
        for person in spec.people
    ]
    # No quota can have an empty name, so the stances cannot collide with one.
    for seat in deal({"": spec.stance_seats(), **spec.quota_seats()}, spec.seats):
        people.append(Persona(panel=panel, stance=seat.pop(""), segments=seat))
    Persona.objects.bulk_create(people, batch_size=1_000)
    remember_stories(people, panel.now())
    return people


def _add_wave(study: Study, guide: Sequence[Question], people: Sequence[Persona]) -> Wave:
    wave = study.waves.create(
        number=study.waves.count() + 1,
        questions=[question.model_dump() for question in guide],
        date=study.panel.now(),
        skipped=study.panel.skipped,
    )
    Interview.objects.bulk_create(Interview(wave=wave, persona=person) for person in people)
    return wave
