"""All the quotes behind one finding, and a researcher's edits to it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from findings import edits
from findings.models import Finding, Quote
from findings.votes import histories, load_votes, side
from greenroom.web.access import Role, Visit, study_action, study_page
from greenroom.web.forms.findings import MarkForm, MergeForm, RenameForm, SwapForm
from greenroom.web.paging import page_of


@study_page(post=Role.EDITOR)
def finding(visit: Visit, finding_id: int) -> HttpResponse:
    found = _finding(visit, finding_id).whole
    if (form := RenameForm(visit.posted, initial={"claim": found.claim})).is_valid():
        edits.rename(found, form.spec.claim)
        return visit.go("finding", found.pk, saying="The wording is saved.")
    heard = found.report.fieldwork["heard"]
    said = histories(load_votes(found.evidence(), heard)[found.pk])
    quotes = found.evidence().select_related("turn__interview__persona", "turn__interview__wave")
    in_order = quotes.order_by("turn__interview__persona", "turn__interview", "turn_id", "start")
    return visit.show(
        "finding",
        finding=found,
        agree=len(side(said, True)),
        disagree=len(side(said, False)),
        heard=len(heard),
        page=page_of(visit.request, in_order),
        editable=visit.role >= Role.EDITOR and found.report == visit.study.reports.last(),
        form=form,
        merge_form=MergeForm(found),
    )


@study_action()
def merge(visit: Visit, finding_id: int) -> HttpResponse:
    found = _finding(visit, finding_id)
    if "split" in visit.posted:
        edits.merge(found, None)
        return visit.go("finding", found.pk, saying="This stands alone again.")
    if (form := MergeForm(found, visit.posted)).is_valid():
        edits.merge(found, form.cleaned_data["into"])
        return visit.go("finding", found.pk, saying="Merged. Each person counts once.")
    messages.error(visit.request, "Nothing was merged. Choose a finding that still stands alone.")
    return visit.go("finding", found.pk)


@study_action()
def remove(visit: Visit, finding_id: int) -> HttpResponse:
    removed = "restore" not in visit.posted
    edits.set_removed(_finding(visit, finding_id), removed)
    return visit.go("findings", saying=f"The finding is {'removed' if removed else 'back'}.")


@study_action()
def mark(visit: Visit, quote_id: int) -> HttpResponse:
    quote = _quote(visit, quote_id)
    if (form := MarkForm(visit.posted)).is_valid():
        edits.mark(quote, form.cleaned_data["edit"])
    return _back_to(visit, quote)


@study_page(get=Role.EDITOR, post=Role.EDITOR)
def swap(visit: Visit, quote_id: int) -> HttpResponse:
    quote = _quote(visit, quote_id)
    if (form := SwapForm(edits.alternatives(quote), visit.posted)).is_valid():
        edits.swap(quote, form.line())
        return _back_to(visit, quote)
    return visit.show("swap", quote=quote, form=form)


def _finding(visit: Visit, finding_id: int) -> Finding:
    return get_object_or_404(Finding, pk=finding_id, report__study=visit.study)


def _quote(visit: Visit, quote_id: int) -> Quote:
    return get_object_or_404(Quote, pk=quote_id, finding__report__study=visit.study)


def _back_to(visit: Visit, quote: Quote) -> HttpResponse:
    return visit.go("finding", quote.finding_id, to=f"quote-{quote.pk}", query=visit.request.GET)
