"""The commands that work on studies."""

import json
import sys
from pathlib import Path

import click
from django.db.models import Count
from rich.console import Console
from rich.table import Table
from rich.text import Text

from findings.export import export
from greenroom.accounts import owner
from greenroom.cli.progress import watch
from greenroom.local import services
from greenroom.report_files import save_report
from inference.models import Call
from intake.errors import BadInput
from intake.files import read_file
from interviews import studies, waves
from interviews.models import Interview, Study
from interviews.reading import read, read_study
from interviews.spec import FollowUpSpec, ResumeSpec


def run(file: Path, as_json: bool) -> None:
    spec = read_study(read_file(file), str(file))
    models = studies.checked_models(spec)
    services.open_database()
    services.start_workforce(models.values())
    if spec.concept and not any(question.show for question in spec.questions):
        click.echo("Note: no question has `show: concept`, so nobody will hear it.", err=True)
    _see_through(studies.create_study(spec, owner(), started=True), as_json)


def ask(
    study_id: int,
    questions: tuple[str, ...],
    after: str,
    who: tuple[str, ...],
    probes: str | None,
    show_concept: bool,
    as_json: bool,
) -> None:
    asked = [{"ask": question} for question in questions]
    asked[0]["show"] = "concept" if show_concept else ""
    spec = read(FollowUpSpec, {"questions": asked, "after": after, "probes": probes})
    study = _open(study_id)
    people = waves.find_people(study, who)
    _staff(study)
    waves.follow_up(study, spec, people)
    _see_through(study, as_json)


def resume(study_id: int, budget: str | None, as_json: bool) -> None:
    spec = read(ResumeSpec, {"budget": budget})
    study = _open(study_id)
    _staff(study)
    studies.resume(study, spec.budget)
    _see_through(study, as_json)


def export_to(study_id: int, output: Path) -> None:
    content = export(_open(study_id), output.suffix)
    try:
        output.write_bytes(content)
    except OSError as error:
        raise BadInput(f"{output}: {error.strerror}.") from None
    click.echo(output)


def show_all() -> None:
    services.open_database()
    table = Table("ID", "Title", "Status", "People", "Waves", "Spent", "Created", box=None)
    for study in (
        Study.objects.select_related("account")
        .annotate(
            people=Count("panel__people", distinct=True), wave_count=Count("waves", distinct=True)
        )
        .order_by("pk")
    ):
        cells = (study.pk, study.title, study.status, study.people, study.wave_count)
        spent, day = f"${study.account.spent():.2f}", study.created_at.date()
        table.add_row(*(Text(str(cell)) for cell in (*cells, spent, day)))
    console = Console(width=None if sys.stdout.isatty() else 200)
    console.print(table if table.rows else "No studies yet. Start from `greenroom example`.")


def _open(study_id: int) -> Study:
    services.open_database()
    if study := Study.objects.filter(pk=study_id).first():
        return study
    raise BadInput(f"There is no study {study_id}. `greenroom list` shows them all.")


def _staff(study: Study) -> None:
    studies.check_models(study.model_by_role)  # Before the worker is restarted without a key.
    services.start_workforce(study.model_by_role.values())


def _see_through(study: Study, as_json: bool) -> None:
    study = watch(study)
    done = study.status == Study.Stage.DONE
    report = save_report(study) if done else None
    failed = Interview.objects.filter(wave__study=study, state=Interview.State.FAILED)
    for interview in failed.select_related("persona", "wave")[:10]:
        click.echo(f"Not finished: {interview}. {interview.error}", err=True)
    last_failure = study.account.calls.filter(outcome=Call.Outcome.FAILED).last()
    if last_failure and (study.status == Study.Stage.FAILED or failed.exists()):
        click.echo(f"The last failed call: {last_failure.error}", err=True)
    spent = study.account.spent()
    if as_json:
        outcome = {"study": study.pk, "status": study.status, "cause": study.cause or None}
        click.echo(json.dumps(outcome | {"report": report and str(report), "cost": float(spent)}))
    elif done:
        click.echo(f"Study {study.pk} is done, for ${spent:.2f}. Its report: {report}")
        click.echo(f'Ask more: greenroom ask {study.pk} "QUESTION" --after 3w')
    if not done:
        click.echo(f"Study {study.pk} is {study.status}. {study.cause}", err=True)
        if study.cause:
            click.echo(f"To go on: greenroom resume {study.pk} [--budget DOLLARS]", err=True)
        sys.exit(1)
