"""Leases keep a job to one worker at a time, and free it soon after that worker dies."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction
from django.db.models.functions import Now

from greenroom.models import Lease

TERM = timedelta(seconds=15)

_held: set[uuid.UUID] = set()


class LeaseLost(Exception):
    """The job has passed to another worker."""


class Hold:
    def __init__(self, job: str) -> None:
        self.job, self.holder = job, uuid.uuid4()
        self._mine = Lease.objects.filter(job=job, holder=self.holder)

    def take(self) -> bool:
        """False for a second delivery of the same wake-up."""
        offered = Lease.objects.filter(job=self.job, holder=None)
        if taken := offered.update(holder=self.holder, expires_at=Now() + TERM):
            _held.add(self.holder)
        return bool(taken)

    @contextmanager
    def commit(self) -> Iterator[None]:
        """In plain SQL, since every turn pays for it. The lock stops a takeover, not a renewal."""
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT FROM greenroom_lease WHERE job = %s AND holder = %s FOR KEY SHARE",
                [self.job, self.holder],
            )
            if not cursor.rowcount:
                raise LeaseLost(self.job)
            yield

    def release(self) -> None:
        _held.discard(self.holder)
        self._mine.delete()


def offer(jobs: Iterable[str]) -> list[str]:
    """Those of the jobs that are not already queued or running. They now count as queued."""
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO greenroom_lease (job, expires_at) "
            "SELECT unnest(%s::text[]), now() + %s::interval ON CONFLICT DO NOTHING RETURNING job",
            [sorted(jobs), str(TERM)],  # One order for all, or two inserts could deadlock.
        )
        return [job for (job,) in cursor]


def renew_held() -> None:
    Lease.objects.filter(holder__in=list(_held)).update(expires_at=Now() + TERM)


def drop_expired() -> None:
    Lease.objects.filter(expires_at__lt=Now()).delete()
