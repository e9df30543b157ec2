"""A report, each quote a link to where it was said."""

from functools import partial

from django.db.models import F, Func, IntegerField
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.safestring import mark_safe

from findings.blocks import Quotation
from findings.export import FORMATS, export
from findings.formats.page import fragment
from findings.gathering import document
from findings.models import Report
from findings.outline import outline
from greenroom.web.access import Visit, study_action, study_page
from greenroom.web.downloads import attachment
from greenroom.web.forms.findings import AskForm
from greenroom.web.paging import PER_PAGE, page_after
from interviews import studies
from interviews.models import Study


@study_page()
def findings(visit: Visit, report_id: int | None = None) -> HttpResponse:
    study = visit.study
    versions = list(
        study.reports.only("study", "created_at").annotate(
            waves=F("fieldwork__waves"),
            flagged=F("fieldwork__flagged"),
            controls=Func(
                "numbers__controls", function="jsonb_array_length", output_field=IntegerField()
            ),
        )
    )
    report = get_object_or_404(study.reports, pk=report_id) if report_id else study.reports.last()
    return visit.show(
        "findings",
        **_contents(study, report) if report else {},
        report=report,
        versions=versions,
        superseded=report and report != versions[-1],
        out_of_date=report and report.revision != study.revision,
        coming=study.running and study.report_due,
        formats=FORMATS,
        form=AskForm(),
        live=study.running,
    )


@study_action()
def rewrite(visit: Visit) -> HttpResponse:
    studies.rewrite_report(visit.study)
    return visit.go("findings")


@study_page()
def download(visit: Visit, suffix: str) -> HttpResponse:
    if suffix not in FORMATS:
        raise Http404
    return attachment(visit.study, suffix, export(visit.study, suffix))


def _contents(study: Study, report: Report) -> dict[str, object]:
    doc = document(study, report, in_full=False)
    doc.out_of_date = False  # The page says so itself, beside the button that mends it.
    contents, link = outline(doc), partial(_link, study)
    sections = (section.abridged(PER_PAGE, contents.say) for section in contents.body)
    compared = doc.real.themes if doc.real else []
    return {
        # The fragment has escaped every value.
        "sections": [(section, mark_safe(fragment(section.blocks, link))) for section in sections],
        "notice": doc.notice,
        "left_out": report.findings.filter(merged_into=None).exclude(
            pk__in=[finding.id for finding in doc.findings] + [t.finding for t in compared]
        ),
        "only_real": [theme for theme in compared if theme.raised_by == "real"],
    }


def _link(study: Study, quote: Quotation) -> str:
    if quote.real:
        page = {"page": page_after(quote.turn - 1)}
        return reverse(
            "import", args=[study.pk, quote.id], query=page, fragment=f"part-{quote.turn}"
        )
    return reverse("turn", args=[study.pk, quote.turn], query={"quote": quote.id})
