"""Moving a study on. What is due is always read from PostgreSQL; Redis only wakes the workers."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from celery import Celery
from django.db import InterfaceError, OperationalError, connection
from kombu.exceptions import OperationalError as BrokerError
from redis import Redis

from greenroom import leases
from greenroom.jobs import WORK, Job
from greenroom.models import Errand
from inference import ledger
from inference.errors import Halted, Misconfigured, OnHold
from inference.threads import release_connection
from interviews.due import fail_uncast, next_in_line, rooms_due
from interviews.models import Interview, Study
from surveys.controls.decoy import order_default_decoys

log = logging.getLogger(__name__)
app = Celery("greenroom", config_source="django.conf:settings", namespace="CELERY", fixups=[])

Stage = Study.Stage

_advancing = threading.Lock()
_to_advance: set[int] = set()


def advance(study_id: int) -> None:
    """Pass each stage that has nothing left to do, and start what is due in the one that has."""
    while study := Study.objects.running().filter(pk=study_id).first():
        match study.stage:
            case Stage.CASTING:
                if study.panel.people.uncast().exists():
                    return wake([Job("cast", study.pk), *_interviews(study)])
                if study.started:
                    fail_uncast(study)
                _move(study, Stage.INTERVIEWING if study.started else Stage.READY)
            case Stage.INTERVIEWING:
                rooms = [Job("room", study.pk, room) for room in rooms_due(study)]
                if jobs := rooms + _interviews(study):
                    return wake(jobs)
                interviews = Interview.objects.filter(wave__study=study)
                if interviews.filter(state__in=Interview.OPEN).exists():
                    return None  # A room ended between the two looks. Its job will look again.
                done = interviews.filter(state=Interview.State.DONE)
                if done.exists():
                    order_default_decoys(study)
                _move(study, Stage.ANALYSING, report_due=study.report_due and done.exists())
            case Stage.ANALYSING:
                if control := study.controls.waiting().first():
                    return wake([Job("control", study.pk, control.pk)])
                if study.report_due and not study.reports.filter(revision=study.revision).exists():
                    return wake([Job("report", study.pk)])
                _finish(study)


def wake(jobs: Iterable[Job]) -> None:
    try:
        for job in leases.offer(map(str, jobs)):
            work.delay(job)
    except BrokerError:
        log.warning("Redis is away. The sweep will send these wake-ups again.")


@contextmanager
def redis_client() -> Iterator[Redis]:
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)  # Or it would retry for seconds.
        yield cast(Any, broker).default_channel.client


@app.task
def work(key: str) -> None:
    job, hold = Job.parse(key), leases.Hold(key)
    try:
        if hold.take():
            try:
                started, finished = time.monotonic(), _attempt(job, hold)
                fields = {"finished": finished, "seconds": round(time.monotonic() - started, 1)}
                log.info("job", extra={"fields": job._asdict() | fields})
            finally:
                hold.release()
            # Looking only after the release, we see whatever came due while the job was held.
            if finished and job.study:
                _advance_together(job.study)
    except (OperationalError, InterfaceError):
        log.warning("PostgreSQL is away. The sweep will start %s again.", key)
    finally:
        connection.close()


def sweep() -> None:
    """Pick up whatever a crash or a lost wake-up has left behind."""
    leases.renew_held()  # Our own may have run out while PostgreSQL was away.
    leases.drop_expired()
    wake(Job("errand", 0, pk) for pk in Errand.objects.waiting().values_list("pk", flat=True))
    for study_id in Study.objects.running().values_list("pk", flat=True):
        advance(study_id)


def _advance_together(study_id: int) -> None:
    """When a hundred interviews end at once, one look serves all that ended before it began."""
    _to_advance.add(study_id)
    release_connection()
    with _advancing:
        if study_id in _to_advance:
            _to_advance.remove(study_id)
            advance(study_id)


def _attempt(job: Job, hold: leases.Hold) -> bool:
    try:
        WORK[job.kind](job, hold.commit)
    except (OnHold, leases.LeaseLost):
        return False
    except (OperationalError, InterfaceError) as error:
        if lasting := ledger.LASTING.get(type(error.__cause__)):
            return _pause(job, lasting)
        raise
    except (Halted, Misconfigured) as cause:
        return _pause(job, str(cause))
    except Exception as error:  # Left running, the sweep would meet the same bug for ever.
        log.exception("%s failed", job)
        return _pause(job, f"Greenroom met a {type(error).__name__}. The worker's log has more.")
    return True


def _pause(job: Job, cause: str) -> bool:
    if job.kind == "errand":
        Errand.objects.filter(pk=job.target).update(error=cause)
    for account_id in Study.objects.filter(pk=job.study).values_list("account", flat=True):
        ledger.hold(account_id, cause)
    return False


def _interviews(study: Study) -> list[Job]:
    return [Job("interview", study.pk, person) for person in next_in_line(study)]


def _finish(study: Study) -> None:
    latest = Interview.objects.filter(wave=study.waves.filter(is_chat=False).last())
    if latest.filter(state=Interview.State.DONE).exists():
        _move(study, Stage.DONE, report_due=False)
    elif failed := latest.filter(state=Interview.State.FAILED).first():
        _move(study, Stage.FAILED, report_due=False, error=f"No interview finished. {failed.error}")
    else:
        _move(study, Stage.DONE if study.reports.exists() else Stage.CANCELLED, report_due=False)


def _move(study: Study, stage: Study.Stage, **fields: object) -> None:
    """Unless the study has changed since it was read, as when a wave has just been added."""
    unchanged = Study.objects.filter(pk=study.pk, stage=study.stage, revision=study.revision)
    unchanged.update(stage=stage, **fields)
