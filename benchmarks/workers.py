"""Several workers on one PostgreSQL and Redis, and a follow-up beside a large study."""

import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import click

from benchmarks.workloads import LATENCY, Workload, staged, timed
from tests.sandbox import Sandbox
from tests.standin import Fault, Request, StandIn

SHARED, JOBS, LIMIT = Workload(40, 5), 10, 20


@click.command(help=__doc__)
@click.option("--limit", default=1_000, type=click.IntRange(1), help="People in the large study.")
def main(limit: int) -> None:
    result: dict[str, object] = {}
    with staged() as (box, provider):
        timed(box, "run", Workload(1, 1).write(box))
        for count in (1, 2):
            with _team(box, count, "--jobs", JOBS) as team:
                result[f"workers_{count}"] = _run(team, SHARED)
        with _team(box, 2) as team:
            result["rate_limited"] = _under_a_limit(team, provider)
        result["ask_beside_a_large_study"] = _ask_beside(box, provider, Workload(limit, 10))
    click.echo(json.dumps(result))


@contextmanager
def _team(box: Sandbox, count: int, *options: object) -> Iterator[Sandbox]:
    """Workers started by hand, as a team would, in the place of the embedded one."""
    run = box.sockets
    for worker in box.processes("worker")[:1] if (run / "worker.pid").exists() else ():
        worker.parent().terminate()
    team = Sandbox(box.folder, box.env)
    team.env["DATABASE_URL"] = f"postgres://greenroom@/greenroom?host={run}"
    team.env["REDIS_URL"] = f"redis+socket://{run}/redis.sock"
    with ExitStack() as workers:
        for _ in range(count):
            workers.enter_context(team.running("worker", *options))
        time.sleep(6)  # They give no sign of being ready.
        yield team


def _run(team: Sandbox, workload: Workload) -> float:
    run = timed(team, "run", workload.write(team))
    if len(team.export(run.outcome["study"])["turns"]) != workload.size * workload.length:
        raise click.ClickException("A turn was lost or doubled.")
    return run.report


def _under_a_limit(team: Sandbox, provider: StandIn) -> dict[str, float]:
    """The provider takes so many calls at once, and answers any more with a 429."""
    places = threading.Semaphore(LIMIT)

    def admit(_: Request) -> Fault | None:
        if not places.acquire(blocking=False):
            return Fault(429, delay=-LATENCY)
        threading.Timer(LATENCY, places.release).start()
        return None

    provider.reset()
    provider.rule("*", admit)
    seconds = _run(team, SHARED)
    refused = sum(reply.status == 429 for _, reply in provider.served)
    least = (len(provider.served) - refused) * LATENCY / LIMIT
    return {"seconds": seconds, "least": least, "refused": round(refused / len(provider.served), 2)}


def _ask_beside(box: Sandbox, provider: StandIn, large: Workload) -> float:
    provider.reset()
    with ThreadPoolExecutor(1) as reader, box.running("run", large.write(box)) as command:
        reader.submit(command.stderr.read)
        while len(provider.requests) < large.size:
            time.sleep(0.1)
        asked = timed(box, "ask", 1, "Anything new?")
        command.kill()
    return asked.first_answer


if __name__ == "__main__":
    main()
