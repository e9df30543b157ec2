from django.db.models import Count
from django.http import HttpResponse

from greenroom.readouts import count_answers
from greenroom.web.access import Role, Visit, once, study_page
from greenroom.web.forms.follow_up import FollowUpForm
from greenroom.web.paging import page_of
from interviews import waves


@once
@study_page(post=Role.EDITOR)
def follow_up(visit: Visit) -> HttpResponse:
    if (form := FollowUpForm(visit.study, visit.posted)).is_valid():
        with form.refusals():
            waves.follow_up(visit.study, form.spec, form.people())
            return visit.go("run")
    so_far = visit.study.waves.annotate(people=Count("interviews")).order_by("-number")
    return visit.show(
        "follow_up",
        form=form,
        page=page_of(visit.request, so_far, 10),
        spent=visit.study.account.spent(),
        answers=count_answers(visit.study),
    )
