"""One study under one fault, and what must hold afterwards."""

import json
import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

from benchmarks.workloads import Workload
from tests.sandbox import Sandbox
from tests.standin import StandIn

Figures = dict[str, float]

USUAL = Workload(5, 6)
PATIENCE = 150  # Seconds.


class Broken(Exception):
    """A promise was not kept."""


def require(kept: object, promise: str) -> None:
    if not kept:
        raise Broken(promise)


def wait_for(happened: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not happened():
        require(time.monotonic() < deadline, "The study got stuck.")
        time.sleep(0.01)


class Command:
    """One that runs while we do other things."""

    def __init__(self, box: Sandbox, *arguments: object) -> None:
        self.process = box.start(*arguments, "--json")
        self._ended = ThreadPoolExecutor(1).submit(self.process.communicate)

    def outcome(self) -> dict[str, Any]:
        try:
            wait_for(self._ended.done)
        finally:
            self.process.kill()
        output, errors = self._ended.result()
        require("Traceback" not in errors, f"The command crashed: {errors[-2_000:]}")
        return dict(json.loads(output)) if output else {"status": "", "cause": errors[-500:]}


class Trial:
    def __init__(self, box: Sandbox, provider: StandIn, rng: random.Random) -> None:
        self.box, self.provider, self.rng = box, provider, rng

    def begin(self, workload: Workload = USUAL, at: int = 0, **fields: object) -> None:
        """Start a study, and come back `at` so many answers, or somewhere in its middle."""
        self.workload = workload
        self.command = Command(self.box, "run", workload.write(self.box, **fields))
        moment = at or self.rng.randint(2 * workload.size, workload.size * (workload.length - 2))
        wait_for(lambda: len(self.provider.asked("Answer")) >= moment)
        [(self.study,)] = self.box.sql("SELECT max(id) FROM interviews_study")
        self.stored = set(self.box.sql("SELECT id, answer FROM interviews_turn"))

    def expect_pause(self, cause: str) -> None:
        outcome = self.command.outcome()
        require(outcome["status"] != "done", "It did not pause.")
        require(cause in outcome["cause"], f"It gave another cause: {outcome['cause']}")

    def resume(self, *arguments: object) -> None:
        self.provider.rules.clear()
        self.command = Command(self.box, "resume", self.study, *arguments)

    def check_spend(self) -> None:
        [(spent, budget, tokens)] = self.box.sql(
            "SELECT sum(price), min(budget), sum(output_tokens) FROM interviews_study s "
            "JOIN inference_call c USING (account_id) "
            f"JOIN inference_account a ON a.id = account_id WHERE s.id = {self.study}"
        )
        require(spent <= budget, f"It spent ${spent} of ${budget}.")
        self.unrecorded = self.provider.tokens_billed - tokens

    def verify(self, in_flight: int = 0, more_answers: int = 0) -> Figures:
        """`in_flight` is the most calls that the fault could have caught in flight."""
        outcome = self.command.outcome()
        require(outcome["status"] == "done", f"It did not finish: {outcome['cause']}")
        exported = self.box.export(self.study)
        turns = exported["turns"]
        asked = Counter((turn["wave"], turn["person"], turn["question"]) for turn in turns)
        expected = self.workload.size * self.workload.length + more_answers
        require(len(turns) == len(asked) == expected, f"{len(turns)} answers, not {expected}.")
        now = set(self.box.sql("SELECT id, answer FROM interviews_turn"))
        require(self.stored <= now, "A stored answer was lost or changed.")
        require(all(turn["checked"] for turn in turns), "An answer was left unchecked.")
        require(exported["findings"], "The report has no findings.")
        remembered = self.box.sql("SELECT text FROM personas_memory")
        require("POISON" not in f"{exported}{remembered}", "A failure was stored as data.")

        served = [request.text for request, reply in self.provider.served if reply.sound]
        twice = len(served) - len(set(served))
        require(twice <= in_flight, f"{twice} calls were paid twice, of {in_flight} in flight.")
        self.check_spend()
        require(in_flight or not self.unrecorded, "The ledger differs from the provider's bill.")
        times = sorted(request.at for request in self.provider.requests)
        stall = max(later - earlier for earlier, later in pairwise(times))
        return {"paid_twice": twice, "longest_stall": round(stall, 1)}
