"""The commands that work on studies."""

from pathlib import Path

import click

from greenroom.accounts import owner
from greenroom.cli.notes import notes_on
from greenroom.local import services
from greenroom.nudges import nudge
from intake.errors import BadInput
from interviews import studies, waves
from interviews.checks import check_models, checked_models, offered_model
from interviews.models import Study, Wave
from interviews.reading import read, read_at, read_study_at, read_survey_at
from interviews.spec import FollowUpSpec, ResumeSpec


def run(file: Path, as_json: bool) -> None:
    spec = read_study_at(file)
    models = checked_models(spec)
    services.open_database()
    services.start_workforce(models.values())
    for note in notes_on(spec, models):
        click.echo(note, err=True)
    study = studies.create_study(spec, owner(), started=True)
    _see_through(study, as_json, study.waves.get(number=1))


def ask(
    study_id: int,
    questions: tuple[str, ...],
    show_concept: bool,
    no_life: bool,
    as_json: bool,
    **given: object,
) -> None:
    asked = [{"ask": question} for question in questions]
    asked[0]["show"] = "concept" if show_concept else ""
    spec = read(FollowUpSpec, {"questions": asked, "life": not no_life, **given})
    _follow_up(study_id, spec, as_json)


def survey(study_id: int, file: Path, as_json: bool, **given: object) -> None:
    _follow_up(study_id, read(FollowUpSpec, {"survey": read_survey_at(file), **given}), as_json)


def wave(study_id: int, file: Path, as_json: bool) -> None:
    _follow_up(study_id, read_at(FollowUpSpec, file), as_json)


def _follow_up(study_id: int, spec: FollowUpSpec, as_json: bool) -> None:
    staff(study := open_study(study_id))
    _see_through(study, as_json, waves.follow_up(study, spec))


def resume(study_id: int, budget: str | None, as_json: bool) -> None:
    spec = read(ResumeSpec, {"budget": budget})
    study = open_study(study_id)
    staff(study)
    studies.resume(study, spec.budget)
    _see_through(study, as_json)


def export_to(study_id: int, output: Path) -> None:
    from findings.export import export

    content = export(open_study(study_id), output.suffix)
    try:
        output.write_bytes(content)
    except OSError as error:
        raise BadInput(f"{output}: {error.strerror}.") from None
    click.echo(output)


def open_study(study_id: int) -> Study:
    services.open_database()
    if study := Study.objects.filter(pk=study_id, copy_of=None).first():
        return study
    raise BadInput(f"There is no study {study_id}. `greenroom list` shows them all.")


def staff(study: Study, another_model: str = "") -> None:
    check_models(study.model_by_role)  # Before the worker is restarted without a key.
    more = [str(offered_model(another_model))] if another_model else []
    services.start_workforce([*study.model_by_role.values(), *more])


def _see_through(study: Study, as_json: bool, new_wave: Wave | None = None) -> None:
    nudge()
    from greenroom.cli.outcome import see_through  # Slow to import, so not before the work begins.

    see_through(study, as_json, new_wave)
