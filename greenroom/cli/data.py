"""The commands that work on all of the data."""

from pathlib import Path

import click

from greenroom import backups, schema
from greenroom.local import services
from intake.errors import BadInput
from interviews.models import Study


def back_up(file: Path) -> None:
    if file.is_dir() or not file.parent.is_dir():
        raise BadInput(f"{file} must name a file in a folder that exists.")
    services.reach_database()
    backups.back_up(file)
    click.echo(file)


def restore(file: Path) -> None:
    backups.check(file)
    services.reach_database()
    with services.worker_stopped():
        if schema.applied():
            kept = backups.back_up_before("restore")
            click.echo(f"What was here is kept in {kept}", err=True)
        backups.restore(file)
    services.open_database()
    click.echo(f"Restored. Studies: {Study.objects.count()}.")
