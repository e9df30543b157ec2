"""The worker process: Celery's threads, and three chores beside them."""

import logging
import os
import threading
import time
from collections.abc import Callable

from celery import signals
from django.db import connection

from greenroom import leases
from greenroom.deletion import forget_old_requests
from greenroom.local import services
from greenroom.models import Lease
from greenroom.tasks import app, sweep
from inference.adapters import adapter_for
from inference.catalog import Model, configured_models
from personas.memory import embed_next
from personas.models import Memory

log = logging.getLogger(__name__)


def run() -> None:
    services.open_database()
    if "GREENROOM_LOCAL_URL" not in os.environ:  # Started by hand, and not by a command.
        services.start_local_models(configured_models().values())
    for model in configured_models().values():
        adapter_for(Model.parse(model))  # Load the SDK before the first answer waits for it.

    def start_chores(**_: object) -> None:
        _repeat(leases.renew_held, every=leases.TERM.total_seconds() / 4)
        _repeat(sweep, every=2)
        _repeat(_embed_while_idle, every=20)
        _repeat(forget_old_requests, every=600)
        services.WORKER_READY.write_text(str(os.getpid()))

    signals.worker_ready.connect(start_chores, weak=False)
    app.worker_main(
        ["--quiet", "worker", "--without-mingle", "--without-gossip", "--without-heartbeat"]
    )


def _embed_while_idle() -> None:
    """Recall embeds what it needs, but a follow-up starts sooner if that is already done."""
    while not Lease.objects.exists() and embed_next(Memory.objects.all()):
        pass


def _repeat(chore: Callable[[], None], every: float) -> None:
    def loop() -> None:
        while True:
            time.sleep(every)
            try:
                chore()
            except Exception:  # It must outlive a restart of PostgreSQL.
                log.exception("%s failed", chore.__name__)
            finally:
                connection.close()

    threading.Thread(target=loop, name=chore.__name__, daemon=True).start()
