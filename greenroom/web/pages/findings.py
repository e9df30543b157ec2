"""A report's findings, each quote a link to where it was said."""

import mimetypes

from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from findings.analysis import Fieldwork
from findings.counts import count_findings
from findings.export import FORMATS, export
from findings.models import Finding
from findings.phrases import ENGLISH
from greenroom.web.access import Visit, study_action, study_page
from greenroom.web.paging import page_of
from interviews import studies
from interviews.models import Study


@study_page()
def findings(visit: Visit, report_id: int | None = None) -> HttpResponse:
    study = visit.study
    versions = list(
        study.reports.defer("fieldwork").annotate(
            waves=F("fieldwork__waves"), flagged=F("fieldwork__flagged")
        )
    )
    report = get_object_or_404(study.reports, pk=report_id) if report_id else study.reports.last()
    return visit.show(
        "findings",
        report=report,
        findings=count_findings(report, most_quotes=3) if report else [],
        fieldwork=report and Fieldwork(**report.fieldwork),
        people=_people(study),
        versions=versions,
        superseded=report and report != versions[-1],
        out_of_date=report and report.revision != study.revision,
        coming=study.running and study.report_due,
        formats=FORMATS,
        notice=ENGLISH["notice"],
        live=study.running,
    )


@study_page()
def finding(visit: Visit, finding_id: int) -> HttpResponse:
    found = get_object_or_404(Finding, pk=finding_id, report__study=visit.study)
    quotes = found.quotes.select_related("turn__interview__persona", "turn__interview__wave")
    return visit.show("finding", finding=found, page=page_of(visit.request, quotes))


@study_action()
def rewrite(visit: Visit) -> HttpResponse:
    studies.rewrite_report(visit.study)
    return visit.go("findings")


@study_page()
def download(visit: Visit, suffix: str) -> HttpResponse:
    if suffix not in FORMATS:
        raise Http404
    return attachment(visit.study, suffix, export(visit.study, suffix))


def attachment(study: Study, suffix: str, content: bytes) -> HttpResponse:
    name = f"{slugify(study.title, allow_unicode=True)[:60] or 'study'}.{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return HttpResponse(content, kind, headers=headers)


def _people(study: Study) -> dict[int, dict[str, str]]:
    rows = study.panel.people.values_list("pk", "name", "stance")
    return {pk: {"name": name, "stance": stance} for pk, name, stance in rows}
