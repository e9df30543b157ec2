import threading
import time
from contextlib import ExitStack

import pytest

from greenroom.limits import share_limits
from greenroom.local import services
from greenroom.tasks import redis_client
from inference.catalog import Model
from inference.errors import Busy
from inference.gate import Gate

MODEL = Model("openai", "any")


def refuse(gate, together):
    with pytest.raises(Busy), ExitStack() as calls:  # noqa: PT012
        for _ in range(together):
            calls.enter_context(gate.passage(1))
        raise Busy("Slow down.")


def test_the_gate_halves_once_for_calls_that_fail_together_and_then_widens():
    refuse(gate := Gate(100), together=8)
    assert gate.width == 4
    with gate.passage(1):
        pass
    assert (gate.width, gate.in_flight) == (5, 0)


def test_a_small_study_does_not_queue_behind_a_large_one():
    gate, order = Gate(1), []

    def call(account):
        with gate.passage(account):
            order.append(account)

    threads = [threading.Thread(target=call, args=[account]) for account in [1] * 10 + [2]]
    with gate.passage(1):
        for waiting, thread in enumerate(threads, 1):
            thread.start()
            while sum(map(len, gate._lines.values())) < waiting:
                time.sleep(0.001)
    for thread in threads:
        thread.join()
    assert order.index(2) == 1


@pytest.fixture
def redis():
    services.start_redis()
    with redis_client() as client:
        yield client


def test_workers_share_one_limit_even_after_redis_is_wiped(redis):
    gates = {"a": Gate(100), "b": Gate(100)}

    def widths():
        for worker, gate in [*gates.items()] * 2:
            share_limits(redis, worker, {MODEL: gate})
        return [gate.width for gate in gates.values()]

    assert widths() == [100, 100]
    with gates["a"].passage(1), gates["b"].passage(1):
        assert widths() == [50, 50]
        refuse(gates["a"], together=39)
        assert widths() == [10, 10]
        with gates["b"].passage(1), gates["b"].passage(1):
            pass
        assert widths() == [11, 11]
        redis.flushall()
        assert widths() == [50, 50]


def test_a_quiet_workers_refusal_halves_the_others_and_no_more():
    refuse(gate := Gate(200), together=1)
    assert gate.share(200, elsewhere=[100]) == 51
