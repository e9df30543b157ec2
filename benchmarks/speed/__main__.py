"""Time `greenroom run` and `ask` against a stand-in that answers in half a second."""

import json
import time
from statistics import median

import click

from benchmarks.speed import peers
from benchmarks.speed.memory import megabytes
from benchmarks.speed.prompts import prompt_figures, tokens
from benchmarks.workloads import Workload, staged, timed
from tests.sandbox import Sandbox

WORKLOADS = {"W1": Workload(12, 10), "W2": Workload(4, 40), "W3": Workload(100, 10)}
OTHER_COMMANDS = (
    ["--help"],
    ["list"],
    ["status"],
    ["export", "2", "-o", "report.html"],
    ["backup", "all.zip"],
    ["restore", "all.zip"],
)
APIS = ("openai", "anthropic", "compatible:stand-in")


@click.command(help=__doc__)
@click.option("--workload", "name", type=click.Choice(WORKLOADS), default="W1")
@click.option("--model", type=click.Choice(APIS), default="openai")
@click.option("--limit", type=click.IntRange(1), help="People, instead of the workload's number.")
@click.option("--questions", type=click.IntRange(1), help="Instead of the workload's number.")
@click.option("--probes", default=0)
@click.option("--waves", default=1, help="Then ask everybody the same again, up to this wave.")
@click.option("--runs", default=3, type=click.IntRange(1))
@click.option("--peers/--no-peers", "with_peers", default=True, help="Time althing and EDSL too.")
def main(
    name: str,
    model: str,
    limit: int,
    questions: int,
    probes: int,
    waves: int,
    runs: int,
    with_peers: bool,
) -> None:
    workload = Workload(limit or WORKLOADS[name].size, questions or WORKLOADS[name].length)
    with staged(model) as (box, provider):
        timed(box, "run", Workload(1, 1).write(box))  # Makes the database and starts the services.
        provider.reset()
        study = workload.write(box, probes=probes)
        with megabytes(box) as memory:
            ours = [timed(box, "run", study) for _ in range(runs)]
        sent = provider.requests.copy()
        last = ours[-1].outcome
        asked = timed(box, "ask", last["study"], "Anything new?", "--who", "Patient 0")
        result = {
            "people": workload.size,
            "questions": workload.length,
            "last_answer": median(run.last_answer for run in ours),
            "report": median(run.report for run in ours),
            "seconds": median(run.end for run in ours),
            "each_run": [run.end for run in ours],
            "most_megabytes": max(memory, default=None),
            **prompt_figures(sent),
            "sent_over_estimated": round(tokens(sent) / runs / last["estimate"]["tokens"], 2),
            "ask_one_person": asked.first_answer,
        }
        for wave in range(2, waves + 1):
            provider.reset()
            timed(box, "ask", last["study"], *workload.questions, "--after", "3w")
            result[f"wave_{wave}"] = prompt_figures(provider.requests)["longest_prompt"]
        result |= {command[0]: _seconds(box, *command) for command in OTHER_COMMANDS}
        box.run("stop")
        if workload == WORKLOADS["W1"] and not probes:
            result["from_stopped"] = timed(box, "run", study).end
            box.run("stop")
        for peer in peers.PACKAGES if with_peers else ():
            result[peer] = median(peers.seconds(peer, workload, provider) for _ in range(runs))
    click.echo(json.dumps(result))


def _seconds(box: Sandbox, *arguments: str) -> float:
    started = time.perf_counter()
    box.run(*arguments).check_returncode()
    return round(time.perf_counter() - started, 2)


if __name__ == "__main__":
    main()
