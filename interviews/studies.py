"""What a researcher can do to a study as a whole. Every door calls these."""

from decimal import Decimal
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from inference import ledger
from inference.models import Account, Purse
from intake.errors import BadInput
from interviews.changes import able_to_go_on, locked, reopen, unstarted
from interviews.checks import check_models, checked_models
from interviews.imports import keep
from interviews.models import Interview, Member, Study, Turn
from interviews.seating import reseat, seat_people, seats_match
from interviews.study_spec import StudySpec
from interviews.waves import as_asked, set_out, try_setting_out
from personas.models import Panel

PAUSED_BY, CANCELLED = "Paused by", "It was cancelled."
State = Interview.State


class Setbacks(NamedTuple):
    """What `resume` would try again."""

    failed: int  # Interviews.
    unchecked: int  # Answers.
    unanalysed: int  # Interviews that the newest report could not read.


@transaction.atomic
def create_study(spec: StudySpec, owner: User, started: bool) -> Study:
    """One that is not started is cast, and then waits."""
    study = Study.objects.create(
        title=spec.title,
        goal=spec.goal,
        concept=spec.concept.text,
        language=spec.language,
        probes=spec.probes,
        later=spec.later_waves,
        started=started,
        model_by_role=checked_models(spec),
        panel=Panel.objects.create(),
        account=Account.objects.create(budget=spec.budget, purse=Purse.of(owner)),
    )
    study.memberships.create(user=owner, role=Member.Role.OWNER)
    study.waves.create(number=1, date=study.panel.now(), **as_asked(spec, spec.probes))
    keep(study, spec.materials)
    seat_people(study, spec)
    (set_out if started else try_setting_out)(study)
    return study


@transaction.atomic
def revise(study: Study, spec: StudySpec, by: User | None = None) -> None:
    """Change a study before it starts. The cast stays, unless what it was cast from changes."""
    study = unstarted(study)
    models = checked_models(spec, study.model_by_role)
    added = keep(study, spec.materials)
    reshaped = any(material.shapes_the_panel for material in added)
    if reshaped or not seats_match(study, spec) or not study.panel.people.exists():
        reseat(study, spec)
    _set_budget(study, spec.budget, by)
    study.waves.update(**as_asked(spec, spec.probes))
    texts = spec.model_dump(include={"title", "goal", "language", "probes"})
    reopen(study, concept=spec.concept.text, later=spec.later_waves, model_by_role=models, **texts)
    try_setting_out(study)


@transaction.atomic
def start(study: Study) -> None:
    if (study := locked(study)).started:
        return
    check_models(study.model_by_role)
    if not study.panel.people.filter(error="").exists():
        raise BadInput("There is nobody to interview. Add somebody first.")
    study.waves.update(date=study.panel.now())
    set_out(study)
    reopen(study, started=True)


def pause(study: Study, user: User) -> None:
    if study.running:
        ledger.hold(study.account_id, f"{PAUSED_BY} {user}.")


@transaction.atomic
def resume(study: Study, budget: Decimal | None = None, by: User | None = None) -> None:
    """Go on after a pause, and try again whatever failed."""
    study = locked(study)
    check_models(study.model_by_role)
    if budget is not None:
        _set_budget(study, budget, by)
    if retrying := any(setbacks(study)):
        interviews, unchecked = Interview.objects.filter(wave__study=study), _unchecked(study)
        interviews.filter(state=State.DONE, turns__in=unchecked).update(state=State.CLOSING)
        interviews.filter(state=State.FAILED).update(state=State.TALKING, error="")
        unchecked.update(review=Turn.Review.PENDING)
    recast = study.panel.people.exclude(error__in=["", CANCELLED]).update(error="")
    if retrying or recast or study.stage not in (Study.Stage.DONE, Study.Stage.CANCELLED):
        reopen(study, report_due=study.report_due or retrying)


@transaction.atomic
def run(study: Study, budget: Decimal | None = None, by: User | None = None) -> None:
    """Start it or go on with it, whichever it needs."""
    resume(study, budget, by)
    start(study)


def setbacks(study: Study) -> Setbacks:
    return Setbacks(
        Interview.objects.filter(wave__study=study, state=State.FAILED).count(),
        _unchecked(study).count(),
        study.reports.values_list("unanalysed", flat=True).last() or 0,
    )


@transaction.atomic
def cancel(study: Study) -> None:
    """Ask nothing more. What was said stays, and an interview that was all asked still counts."""
    if (study := locked(study)).stage not in Study.UNDER_WAY:
        return
    ledger.hold(study.account_id, CANCELLED)
    if not study.started:
        study.panel.people.uncast().delete()
        Study.objects.filter(pk=study.pk).update(stage=Study.Stage.READY)
        return
    study.panel.people.uncast().update(error=CANCELLED)
    unfinished = Interview.objects.filter(wave__study=study, state__in=Interview.OPEN)
    for chat in unfinished.filter(wave__is_chat=True).select_for_update(of=["self"]):
        chat.wave.questions = chat.wave.questions[: chat.turns.count()]
        chat.wave.save()
        chat.change(state=State.DONE, error=CANCELLED)  # The next message starts a new wave.
    begun = Q(wave__survey={}) | Q(turns__isnull=False) | Q(responses__isnull=False)
    unfinished.filter(begun, state=State.CLOSING).update(state=State.DONE)
    _call_off_events(study, unfinished)
    unfinished.update(state=State.CANCELLED, error=CANCELLED)
    pending = study.turns.filter(review=Turn.Review.PENDING)
    pending.update(review=Turn.Review.FAILED)
    Study.objects.filter(pk=study.pk).update(stage=Study.Stage.CANCELLED, report_due=False)


@transaction.atomic
def rewrite_report(study: Study) -> None:
    study = able_to_go_on(study)
    coming = study.running and study.report_due
    if not coming and not Interview.objects.filter(wave__study=study, state=State.DONE).exists():
        raise BadInput("No interview has finished, so there is nothing to report.")
    if not coming and not study.reports.filter(revision=study.revision).exists():
        reopen(study, report_due=True)


def _call_off_events(study: Study, cancelled: QuerySet[Interview]) -> None:
    """Those that nobody has lived yet. The clock stays where it is."""
    lived = study.waves.filter(interviews__caught_up=True).values_list("number", flat=True).last()
    unlived = study.waves.filter(number__gt=lived or 0, interviews__in=cancelled).exclude(gap={})
    for wave in unlived.distinct():
        wave.gap["events"] = []
        wave.save()


def _unchecked(study: Study) -> QuerySet[Turn]:
    turns = study.turns.filter(review=Turn.Review.FAILED)
    return turns.exclude(interview__state=State.CANCELLED)


def _set_budget(study: Study, budget: Decimal, by: User | None) -> None:
    """The creator's cap pays, so an editor's own would be no limit. The command line is no user."""
    owners = study.memberships.filter(role=Member.Role.OWNER)
    if by and budget > study.account.budget and not owners.filter(user=by).exists():
        raise BadInput("Only an owner of this study can raise its budget.")
    if budget < (spent := study.account.spent()):
        raise BadInput(f"The budget must be more than the ${spent:.2f} already spent.")
    Account.objects.filter(pk=study.account_id).update(budget=budget)
