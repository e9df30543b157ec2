"""Workers agree through Redis on how many calls a model takes, so that one's 429 slows them all.

No call waits for Redis. Each worker keeps its own gates, and these compare notes every moment.
"""

import json
import time

from redis import Redis

from inference.catalog import Model
from inference.gate import Gate

EVERY, QUIET, FORGOTTEN = 0.25, 2, 600  # Seconds.
ALIVE, ALIVE_FOR = "greenroom:alive", 15  # A key that is there while any worker is.


def share_limits(redis: Redis, worker: str, gates: dict[Model, Gate]) -> None:
    for model, gate in list(gates.items()):
        width, callers = f"greenroom:width:{model}", f"greenroom:callers:{model}"
        with redis.pipeline() as notes:
            notes.hset(callers, worker, json.dumps([time.time(), gate.in_flight]))
            notes.expire(callers, QUIET)
            notes.hgetall(callers)
            notes.get(width)
            *_, reports, known = notes.execute()
        others = (json.loads(note) for name, note in reports.items() if name.decode() != worker)
        elsewhere = [calls for at, calls in others if calls and time.time() - at < QUIET]
        before = int(known or gate.widest)
        # Two workers may write at once. The next 429 makes good what is lost.
        if (after := gate.share(before, elsewhere)) != before:
            redis.set(width, after, ex=FORGOTTEN)
