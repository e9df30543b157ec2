"""The copies of reports that the command line leaves for a browser to open."""

from pathlib import Path

from findings.export import export
from greenroom.environment import HOME
from interviews.models import Study


def report_folder(study: Study) -> Path:
    return HOME / "reports" / f"study-{study.pk}"


def save_report(study: Study) -> Path:
    path = report_folder(study) / f"report-{study.reports.count()}.html"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(export(study, path.suffix))
    return path
