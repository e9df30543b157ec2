"""Time `greenroom run`, with the services up, against a stand-in that answers in half a second."""

import json
import statistics
import tempfile
import time

import click

from tests.sandbox import Sandbox
from tests.standin import StandIn

LATENCY = 0.5
WORKLOADS = {"W1": (12, 10), "W2": (4, 40), "W3": (100, 10)}  # People and questions.
APIS = ("openai", "anthropic", "compatible:stand-in")


@click.command(help=__doc__)
@click.option("--workload", type=click.Choice(WORKLOADS), default="W1")
@click.option("--model", type=click.Choice(APIS), default="openai")
@click.option("--limit", type=int, help="People, instead of the workload's own number.")
@click.option("--probes", default=0)
@click.option("--runs", default=3)
def main(workload: str, model: str, limit: int | None, probes: int, runs: int) -> None:
    people, questions = limit or WORKLOADS[workload][0], WORKLOADS[workload][1]
    with (
        tempfile.TemporaryDirectory() as folder,
        StandIn(LATENCY) as provider,
        Sandbox(folder, provider.environment() | {"GREENROOM_MODEL": model}) as box,
    ):
        _time(box, people=1, questions=1, probes=0)  # Starts the services.
        provider.reset()
        seconds = [_time(box, people, questions, probes) for _ in range(runs)]
    answers = len(provider.asked("Answer"))
    characters = sum(len(request.text) for request in provider.requests)
    result = {
        "workload": workload,
        "people": people,
        "seconds": statistics.median(seconds),
        "each_run": seconds,
        "calls_per_answer": round(len(provider.requests) / answers, 2),
        "prompt_tokens_per_answer": round(characters / 4 / answers),
    }
    click.echo(json.dumps(result))


def _time(box: Sandbox, people: int, questions: int, probes: int) -> float:
    study = box.write_study(
        people=[
            {"name": f"Patient {n}", "about": f"Patient {n} works shifts and books by phone."}
            for n in range(people)
        ],
        questions=[f"What happened on visit {n} to your dentist?" for n in range(questions)],
        probes=probes,
        budget=1_000,
    )
    started = time.perf_counter()
    outcome = box.json("run", study)
    if outcome["status"] != "done":
        raise click.ClickException(f"The study did not finish: {outcome}")
    return round(time.perf_counter() - started, 2)


if __name__ == "__main__":
    main()
