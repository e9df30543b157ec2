"""How long `greenroom run` takes over a survey, against a stand-in that takes 0.5 s a call."""

import json
import time

import click

from benchmarks.workloads import Workload, staged

OPTIONS = ["By phone", "Online", "At the desk", "By letter", "Other"]
KINDS: tuple[dict[str, object], ...] = (
    {"one_of": OPTIONS},
    {"scale": "agree"},
    {"any_of": OPTIONS},
    {"rank": OPTIONS},
    {"number": "any"},
)


@click.command(help=__doc__)
@click.option("--limit", default=500, type=click.IntRange(1), help="People.")
def main(limit: int) -> None:
    survey = [
        {"ask": f"Rank {n}" if "rank" in kind else f"Visit {n}?"} | kind
        for n, kind in enumerate(KINDS * 2)
    ]
    with staged() as (box, provider):
        box.run("run", Workload(1, 0).write(box, survey=survey))  # It starts the services.
        provider.reset()
        file, started = Workload(limit, 0).write(box, survey=survey), time.monotonic()
        outcome = box.run("run", file, "--json")
        seconds = round(time.monotonic() - started, 1)
        if outcome.returncode:
            raise click.ClickException(outcome.stderr)
        [(answers,)] = box.sql("SELECT count(given) FROM surveys_response")
        sent = sum(len(request.text) for request in provider.requests) // 4
        figures = {
            "seconds": seconds,
            "answers": answers - len(survey),
            "calls": len(provider.requests),
        }
        click.echo(
            json.dumps(
                figures
                | {"tokens": sent, "estimated": json.loads(outcome.stdout)["estimate"]["tokens"]}
            )
        )


if __name__ == "__main__":
    main()
