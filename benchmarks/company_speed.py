"""How long the weeks between, groups, word of mouth and rounds take, at 0.5 s a call."""

import json
import time
from collections.abc import Callable
from typing import Any

import click

from benchmarks.workloads import Workload, company, staged
from tests.sandbox import Sandbox

Arguments = tuple[object, ...]


def _weeks(box: Sandbox, people: int) -> Arguments:
    study = box.json("run", Workload(people, 1).write(box))["study"]
    return "ask", study, "What has happened since?", "--after", "3w"


def _from_a_file(part: str) -> Callable[[Sandbox, int], Arguments]:
    return lambda box, people: ("run", Workload(people, 1).write(box, **company(part, people)))


CASES = {
    "weeks": (_weeks, 100),
    "group": (_from_a_file("groups"), 6),
    "groups": (_from_a_file("groups"), 60),
    "town": (_from_a_file("word_of_mouth"), 25),
    "city": (_from_a_file("word_of_mouth"), 250),
    "metropolis": (_from_a_file("word_of_mouth"), 1_000),
    "run": (_from_a_file("scenario"), 4),
    "runs": (_from_a_file("scenario"), 40),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(CASES))
def main(names: tuple[str, ...]) -> None:
    figures: dict[str, Any] = {}
    with staged() as (box, provider):
        box.run("run", Workload(1, 1).write(box))  # It starts the services.
        for name in names or CASES:
            prepare, people = CASES[name]
            arguments = prepare(box, people)
            provider.reset()
            started = time.monotonic()
            if (outcome := box.json(*arguments))["status"] != "done":
                raise click.ClickException(str(outcome))
            figures[name] = {
                "people": people,
                "seconds": round(time.monotonic() - started, 1),
                "calls": len(provider.requests),
                "meetings": len(provider.asked("Chat")) // 2,
                "tokens": sum(len(request.text) for request in provider.requests) // 4,
                "estimated": outcome.get("estimate", {}).get("tokens"),
            }
            click.echo(f"{name}: {figures[name]}", err=True)
    click.echo(json.dumps(figures))


if __name__ == "__main__":
    main()
