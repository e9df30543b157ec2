"""Which migrations the database has had, by name: loading them would slow down every command."""

from pathlib import Path

from django.apps import apps
from django.db import ProgrammingError, connection

from greenroom.environment import PACKAGES


def applied() -> set[str]:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT app || '.' || name FROM django_migrations")
            return {name for (name,) in cursor}
    except ProgrammingError:  # The database is new.
        return set()


def known() -> set[str]:
    return {
        f"{app.label}.{file.stem}"
        for app in apps.get_app_configs()
        for file in Path(app.path).glob("migrations/[0-9]*.py")
    }


def from_a_later_version(names: set[str]) -> bool:
    return any(name.split(".")[0] in PACKAGES for name in names - known())
