"""Ask the study: a question for the transcripts, not for the people."""

from django.http import HttpResponse

from greenroom import errands
from greenroom.models import Errand
from greenroom.web.access import Role, Visit, once, study_page
from greenroom.web.forms.findings import AskForm
from greenroom.web.paging import page_of


@once
@study_page(post=Role.EDITOR)
def ask(visit: Visit) -> HttpResponse:
    if (form := AskForm(visit.posted)).is_valid():
        with form.refusals():
            errands.order_answer(visit.request.user, visit.study, form.spec.question)
            return visit.go("ask")
    asked = Errand.objects.filter(study=visit.study, kind=Errand.Kind.ANSWER).order_by("-pk")
    page = page_of(visit.request, asked)
    flagged = set(visit.study.standing_flags.values_list("turn", flat=True))
    live = any(errand.waiting for errand in page)
    return visit.show("ask", form=form, page=page, flagged=flagged, live=live)
