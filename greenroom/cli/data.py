"""The commands that work on all of the data."""

from datetime import datetime
from pathlib import Path

import click
from django.db import connection
from django.db.models.functions import Now

from greenroom import backups, environment, schema
from greenroom.local import services
from greenroom.models import Lease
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
    busy = Lease.objects.exclude(holder=None).filter(expires_at__gt=Now())
    if environment.DATABASE_URL and schema.applied() and busy.exists():
        raise BadInput("Workers are busy with this database. Stop them first.")
    with services.exclusively(), services.worker_paused():
        if connection.introspection.table_names():
            kept = backups.back_up_before("restore", f"{datetime.now():%Y-%m-%d-%H%M%S-%f}")
            click.echo(f"What was here is kept in {kept}", err=True)
        backups.restore(file)
    services.open_database()
    click.echo(f"Restored. Studies: {Study.objects.count()}.")
