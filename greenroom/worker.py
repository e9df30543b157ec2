"""The worker process: Celery's threads, and some chores beside them."""

import gc
import logging
import os
import threading
import time
import uuid
from collections.abc import Callable

from celery import signals
from django.db import InterfaceError, OperationalError, connection
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from greenroom import leases, limits
from greenroom.deletion import forget_old_requests
from greenroom.environment import HOME
from greenroom.local import services
from greenroom.models import Lease
from greenroom.nudges import await_nudge
from greenroom.tasks import app, redis_client, sweep
from inference.adapters import adapter_for
from inference.catalog import Model, configured_models
from inference.errors import Halted
from inference.gate import gates
from inference.ledger import start_new_months, write_off_lost_calls
from interviews.scoring import score_recalls
from personas.models import Memory
from personas.vectors import embed_next

log = logging.getLogger(__name__)

SWEEP_EVERY, IDLE = 2, 10  # Seconds.
HEARTBEAT = HOME / "heartbeat"  # For a container's health check.
FEW_JOBS = 20  # With more, embedding would take a core that they need.


def run(jobs: int) -> None:
    logging.root.setLevel(min(logging.root.level, logging.WARNING))
    logging.captureWarnings(True)
    for model in configured_models().values():
        adapter_for(Model.parse(model))  # Load the SDK before the first answer waits for it.
    services.open_database()
    if "GREENROOM_LOCAL_URL" not in os.environ:  # Started by hand, and not by a command.
        services.start_local_models(configured_models().values())
    services.start_redis()

    def start_chores(**_: object) -> None:
        gc.freeze()  # Or each full collection walks Django and the SDK.
        _repeat(leases.renew_held, every=leases.TERM.total_seconds() / 4)
        _repeat(_sweep_on_time_or_when_nudged, every=0.5)
        _repeat(_share_limits, every=1)
        _repeat(_score_unless_busy, every=1)
        _repeat(_embed_while_idle, every=1)
        _repeat(write_off_lost_calls, every=20)
        _repeat(start_new_months, every=60)
        _repeat(forget_old_requests, every=600)
        services.say_ready()

    signals.worker_ready.connect(start_chores, weak=False)
    alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--concurrency={jobs}", *alone])


def _sweep_on_time_or_when_nudged() -> None:
    await_nudge(0)
    while True:
        sweep()
        HEARTBEAT.touch()
        await_nudge(SWEEP_EVERY)


def _share_limits() -> None:
    worker = uuid.uuid4().hex
    with redis_client() as redis:
        while True:
            limits.share_limits(redis, worker, gates)
            redis.set(limits.ALIVE, worker, ex=limits.ALIVE_FOR)
            time.sleep(limits.EVERY)


def _score_unless_busy() -> None:
    score_recalls(busy=lambda: Lease.objects.count() > FEW_JOBS)


def _embed_while_idle() -> None:
    """Recall embeds what it needs, but a follow-up starts sooner if that is already done."""
    idle_since = time.monotonic()
    while not Lease.objects.exists():
        if time.monotonic() - idle_since < IDLE:  # One command often follows another.
            time.sleep(1)
        elif not embed_next(Memory.objects.all()):
            return


def _repeat(chore: Callable[[], None], every: float) -> None:
    def loop() -> None:
        while True:
            try:
                chore()
            except (OperationalError, InterfaceError, RedisError, BrokerError) as error:
                log.warning("A service is away: %s.", type(error).__name__)
            except Halted as cause:
                log.error("%s", cause)
                time.sleep(60)
            except Exception:
                log.exception("A chore failed")
            finally:
                connection.close()
            time.sleep(every)

    threading.Thread(target=loop, daemon=True).start()
