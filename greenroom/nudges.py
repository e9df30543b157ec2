"""How a door tells the workers to look now, once its transaction commits. Loading Celery to do
so would cost a command a third of a second, and it has PostgreSQL open already."""

from django.db import connection


def nudge() -> None:
    with connection.cursor() as cursor:
        cursor.execute("NOTIFY greenroom")


def await_nudge(seconds: float) -> None:
    """A nudge that comes between two waits is kept, as long as the connection stays open."""
    with connection.cursor() as cursor:
        cursor.execute("LISTEN greenroom")
    list(connection.connection.notifies(timeout=seconds, stop_after=1))
