"""Break one thing at a time in the middle of a study. It fails if any promise is not kept."""

import json
import random
import sys
from collections.abc import Callable
from contextlib import nullcontext

import click

from benchmarks.faults import company, machine, processes, provider
from benchmarks.faults.trial import Broken, Figures, Trial
from benchmarks.workloads import Workload, staged, timed
from tests.sandbox import Sandbox
from tests.standin import StandIn

Fault = Callable[[Trial], Figures]

LATENCY = 0.1  # Seconds.
SHORT: dict[str, Fault] = {
    "kill-worker": processes.kill_worker,
    "kill-command": processes.kill_command,
    "kill-redis": processes.kill_redis,
    "kill-postgres": processes.kill_postgres,
    "bad-replies": provider.bad_replies,
    "retry-after": provider.retry_after_an_hour,
    "one-400": provider.one_person_gets_400,
    "delivered-twice": processes.tasks_delivered_twice,
    "two-asks": processes.two_asks,
    "credit-openai": provider.openai_credit,
}
SLOW: dict[str, Fault] = {
    "kill-weeks": company.kill_in_the_weeks,
    "kill-group": company.kill_in_a_group,
    "kill-town": company.kill_in_a_town,
    "kill-rounds": company.kill_in_a_round,
    "budget": provider.budget,
    "budget-threefold": provider.budget_billed_threefold,
    "hang": provider.replies_hang,
    "credit-anthropic": provider.anthropic_credit,
}
IN_A_NEW_HOME: dict[str, Fault] = {
    "two-first-commands": processes.two_first_commands,
    "programs-cut-off": machine.programs_cut_off_and_cache_cleared,
    "embedder-cut-off": machine.embedder_cut_off,
    "disk-full": machine.disk_full,
}
FAULTS = SHORT | SLOW | IN_A_NEW_HOME


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(FAULTS))
@click.option("--short", is_flag=True, help="Only the quicker faults, as in CI.")
@click.option("--seed", default=0, help="Chooses the moments, and the bad replies.")
def main(names: tuple[str, ...], short: bool, seed: int) -> None:
    results = {}
    with staged(latency=LATENCY) as shared:
        timed(shared[0], "run", Workload(1, 1).write(shared[0]))  # Starts the services.
        for name in names or (SHORT if short else FAULTS):
            with staged(latency=LATENCY) if name in IN_A_NEW_HOME else nullcontext(shared) as stage:
                results[name] = _try(name, seed, *stage)
            click.echo(f"{name}: {results[name]}", err=True)
    broken = [name for name, result in results.items() if isinstance(result, str)]
    click.echo(json.dumps({"seed": seed, "broken": broken, "faults": results}))
    sys.exit(bool(broken))


def _try(name: str, seed: int, box: Sandbox, model: StandIn) -> Figures | str:
    model.reset()
    try:
        return FAULTS[name](Trial(box, model, random.Random(f"{name} {seed}")))
    except Broken as promise:
        return str(promise)


if __name__ == "__main__":
    main()
