"""The run, as it happens."""

from django.db.models import Count
from django.http import HttpResponse

from findings.controls import cancel_with_controls
from greenroom.readouts import count_answers
from greenroom.web.access import Role, Visit, study_action, study_page
from greenroom.web.forms.actions import ResumeForm
from greenroom.web.paging import page_of
from inference.ledger import OVER_BUDGET, OVER_CAP
from interviews import studies
from interviews.models import Interview, Turn

LATEST = 8


@study_page()
def overview(visit: Visit) -> HttpResponse:
    return visit.go("run" if visit.study.started else "cast")


@study_page(post=Role.EDITOR)
def run(visit: Visit) -> HttpResponse:
    study = visit.study
    form = ResumeForm(visit.posted, initial={"budget": f"{study.account.budget.normalize():f}"})
    if form.is_valid():
        with form.refusals("budget" if form.spec.budget else None):
            studies.resume(study, form.spec.budget, visit.request.user)
            return visit.go("study")
    interviews = Interview.objects.filter(wave__study=study)
    # The earliest wave that is still open, or else the last. A chat is followed in its transcript.
    current = (
        interviews.filter(state__in=Interview.OPEN, wave__is_chat=False)
        .select_related("wave")
        .first()
    )
    wave = current.wave if current else study.waves.filter(is_chat=False).latest("number")
    page = page_of(
        visit.request, wave.interviews.select_related("persona", "room").defer("room__given")
    )
    turns = study.turns
    setbacks = () if study.running else studies.setbacks(study)
    return visit.show(
        "run",
        form=form,
        wave=wave,
        page=page,
        progress=_progress(list(page)),
        finished=wave.interviews.filter(state=Interview.State.DONE).count(),
        reportable=interviews.filter(state=Interview.State.DONE).exists(),
        setbacks=setbacks if any(setbacks) else None,
        answers=count_answers(study),
        flags=study.standing_flags.count(),
        latest=turns.with_speaker().order_by("-pk")[:LATEST],
        spent=study.account.spent(),
        model_at_fault=study.cause
        and not study.cause.startswith((studies.PAUSED_BY, OVER_BUDGET, OVER_CAP)),
        live=study.running,
    )


@study_action()
def pause(visit: Visit) -> HttpResponse:
    studies.pause(visit.study, visit.request.user)
    return visit.go("study")


@study_page(get=Role.EDITOR, post=Role.EDITOR)
def cancel(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.show("cancel")
    cancel_with_controls(visit.study)
    return visit.go("study")


def _progress(interviews: list[Interview]) -> list[tuple[Interview, int]]:
    """Each interview, with how many of the guide's questions it has answered."""
    guided = Turn.objects.filter(interview__in=interviews, kind=Turn.Kind.GUIDE)
    answered = dict(guided.order_by().values_list("interview").annotate(Count("pk")))
    return [(interview, answered.get(interview.pk, 0)) for interview in interviews]
