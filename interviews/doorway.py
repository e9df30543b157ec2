"""A large wave comes in no faster than the worker can keep up with.

More at once would finish no sooner, and every step of a small study would queue behind them.
"""

import threading
import time
from typing import Any, cast

from django.db import connection

from inference.threads import release_connection
from interviews.models import Interview

FEW = 100  # Holding back the last few would only leave the worker idle at the end.

_door = threading.Lock()


def wait_for_a_place(person_id: int) -> None:
    latest = Interview.objects.filter(persona=person_id).order_by("-pk").values("wave")[:1]
    if Interview.objects.filter(wave=latest, state__in=Interview.OPEN).count() > FEW:
        release_connection()
        with _door:
            while _threads_waiting_for_the_database():
                time.sleep(0.05)
            time.sleep(0.01)  # For the load to show, before the next is let in.


def _threads_waiting_for_the_database() -> int:
    return int(cast(Any, connection).pool.get_stats()["requests_waiting"])
