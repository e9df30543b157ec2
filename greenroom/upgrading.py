"""Bringing the tables up to date, after a backup."""

from datetime import date

import click
from django.core.management import call_command
from django.db import connection

from greenroom import schema
from greenroom.backups import back_up_before


def migrate() -> None:
    """Of workers that start together, the others wait for one."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('greenroom migration'))")
        try:
            if schema.known() - (applied := schema.applied()):
                if applied:
                    # By the day, or a migration that fails at every start would fill the disk.
                    kept = back_up_before("upgrade", f"{date.today()}-{len(applied)}")
                    click.echo(f"Upgrading the database. A backup is in {kept}", err=True)
                call_command("migrate", verbosity=0)
        finally:
            cursor.execute("SELECT pg_advisory_unlock_all()")
