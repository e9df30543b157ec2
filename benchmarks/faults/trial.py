"""One study under one fault, and what must hold afterwards."""

import json
import math
import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import pairwise
from typing import Any

from benchmarks.workloads import Workload
from inference.catalog import Model
from inference.prices import Usage, price
from tests.sandbox import Sandbox
from tests.standin import StandIn

Figures = dict[str, float]

USUAL = Workload(5, 12)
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


def _price(name: str, read: int, written: int) -> Decimal:
    vendor = "anthropic" if name.startswith("claude") else "openai"
    return price(Model(vendor, name), Usage(read, written))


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
        moment = at or self.rng.randint(2 * workload.size, workload.size * workload.length // 2)
        wait_for(lambda: len(self.provider.asked("Answer")) >= moment)
        [(self.study,)] = self.box.sql("SELECT max(id) FROM interviews_study")
        self.stored = set(self.box.sql("SELECT id, answer FROM interviews_turn"))

    def in_the_middle(self) -> None:
        """Call it right after a fault, to be sure that there was a study left to break."""
        answers = self.workload.size * self.workload.length
        require(len(self.provider.asked("Answer")) < answers, "The fault came too late.")

    def expect(self, status: str, cause: str = "") -> None:
        outcome = self.command.outcome()
        found = outcome["status"] == status and cause in (outcome["cause"] or "")
        require(found, f"It should be {status}, and is: {outcome}")

    def resume(self, *arguments: object) -> None:
        self.provider.rules.clear()
        self.command = Command(self.box, "resume", self.study, *arguments)

    def check_spend(self, share: float = 1) -> Decimal:
        """By the provider's own count. It gives what the ledger lacks of that."""
        [(recorded, budget)] = self.box.sql(
            "SELECT sum(price) FILTER (WHERE input_tokens > 0), min(budget) "
            "FROM interviews_study s JOIN inference_call USING (account_id) "
            f"JOIN inference_account a ON a.id = account_id WHERE s.id = {self.study}"
        )
        billed = sum(_price(*bill) for bill in self.provider.bills())
        require(billed <= float(budget) * share, f"It spent ${billed} of ${budget}.")
        return Decimal(billed - recorded)

    def verify(
        self, in_flight: int = 0, more_answers: int = 0, longest_stall: float = math.inf
    ) -> Figures:
        """`in_flight` is the most calls that the fault could have caught in flight."""
        self.expect("done")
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
        require(not self.check_spend() or in_flight, "The ledger differs from the provider's bill.")
        reviews = {
            r.text for r, reply in self.provider.served if r.kind == "Reading" and reply.sound
        }
        require(len(reviews) >= len(turns), "An answer counts as checked, and was not.")
        times = sorted(request.at for request in self.provider.requests)
        stall = max(later - earlier for earlier, later in pairwise(times))
        require(stall <= longest_stall, f"Nothing happened for {stall:.0f} s.")
        return {"paid_twice": twice, "longest_stall": round(stall, 1)}
