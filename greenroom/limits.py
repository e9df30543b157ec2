"""Workers agree through Redis on how many calls a model takes, so that one's 429 slows them all.

No call waits for Redis. Each worker keeps its own gates, and these compare notes every moment.
"""

import time

from redis import Redis

from inference.catalog import Model
from inference.gate import Gate

EVERY, QUIET, FORGOTTEN = 0.25, 2, 600  # Seconds.


def share_limits(redis: Redis, worker: str, gates: dict[Model, Gate]) -> None:
    for model, gate in list(gates.items()):
        width, callers = f"greenroom:width:{model}", f"greenroom:callers:{model}"
        notes = redis.pipeline()
        notes.get(width)
        notes.zrem(callers, worker)
        notes.zremrangebyscore(callers, 0, time.time() - QUIET)
        notes.zcard(callers)
        if gate.in_flight:
            notes.zadd(callers, {worker: time.time()})
        known, _, _, others, *_ = notes.execute()
        before = int(known or gate.widest)
        if (after := gate.share(before, workers=others + 1)) != before:
            redis.set(width, after, ex=FORGOTTEN)
