"""Running a control from the command line, once its cost has been shown."""

import sys
from pathlib import Path
from typing import Any

import click

from findings.controls import cost_of, order_control
from findings.gathering import without_people
from findings.outline.controls import verdicts
from findings.outline.voice import Voice
from findings.spec import ControlSpec
from greenroom.cli.outcome import announce, see_through
from greenroom.cli.studies import open_study, staff
from greenroom.nudges import nudge
from intake.files import read_file
from interviews.loading import RealSurveyEntry
from interviews.models import Study
from interviews.reading import read


def run(
    study_id: int, file: Path | None, only_cost: bool, yes: bool, as_json: bool, **given: Any
) -> None:
    columns = {name: list(given.pop(name)) for name in ("known", "hidden")}
    if file:
        given["survey"] = read(RealSurveyEntry, {"file": str(file), **columns}).load(
            read_file(file)
        )
    spec = read(ControlSpec, {name: value for name, value in given.items() if value is not None})
    estimates = cost_of(study := open_study(study_id), spec)
    if spec.survey:
        click.echo(spec.survey.describe(study.model_by_role), err=True)
    announce(estimates)
    if only_cost or (
        sys.stdin.isatty() and not yes and not click.confirm("Run it?", True, err=True)
    ):
        return
    staff(study, spec.model)
    order_control(study, spec)
    nudge()
    see_through(study, as_json, None, _say_what_they_showed)


def _say_what_they_showed(study: Study) -> dict[str, object]:
    doc = without_people(study, study.reports.last())
    click.echo("\n".join(verdicts(Voice(doc))), err=True)
    return {"controls": [control.model_dump() for control in doc.controls]}
