"""Every call to a model, with what was sent and what came back."""

from django.http import HttpResponse

from greenroom.web.access import Visit, study_page
from greenroom.web.paging import page_of


@study_page()
def ledger(visit: Visit) -> HttpResponse:
    account = visit.study.account
    page = page_of(visit.request, account.calls.order_by("-pk"), 25)
    return visit.show("ledger", page=page, spent=account.spent())
