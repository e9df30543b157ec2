"""Time every page of `greenroom serve` over HTTP, on a study with 20 answers from each person."""

import json
import os
import re
import statistics
import time
from pathlib import Path

import click
import httpx2
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.workbench import workbench
from greenroom.accounts import owner
from greenroom.environment import HOME
from tests.crowd import crowd, design, pages
from tests.sandbox import Sandbox

QUESTIONS, RUNS = 20, 7


@click.command(help=__doc__)
@click.option("--limit", default=1_000, help="People.")
def main(limit: int) -> None:
    os.environ |= {"GREENROOM_MODEL": "openai", "OPENAI_API_KEY": "no call is made"}
    with workbench():
        addresses, session = _seed(limit)
        with Sandbox(HOME, dict(os.environ)).serving() as (server, address, _):
            client = httpx2.Client(base_url=address, cookies={"sessionid": session})
            timings = {name: _median_ms(client, url) for name, (url, _) in addresses.items()}
            status = Path(f"/proc/{server.pid}/status").read_text()
            libraries = Path(f"/proc/{server.pid}/maps").read_text()
    for name, (_, queries) in addresses.items():
        click.echo(f"{name:<20}{timings[name]:>5} ms{queries:>4} queries")
    slowest = max(timings, key=timings.__getitem__)
    result = {
        "people": limit,
        "turns": limit * QUESTIONS,
        "slowest": slowest,
        "slowest_ms": timings[slowest],
        "most_queries": max(queries for _, queries in addresses.values()),
        "peak_mb": int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) // 1024,
        "torch": "libtorch" in libraries,
    }
    click.echo(json.dumps(result))


def _seed(people: int) -> tuple[dict[str, tuple[str, int]], str]:
    """Each page's address and query count, and the owner's session."""
    urls = pages(crowd(owner(), people, QUESTIONS), design(owner(), people, QUESTIONS))
    connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum does while a study runs.
    client, counted = Client(SERVER_NAME="localhost"), {}
    client.force_login(owner(), "django.contrib.auth.backends.ModelBackend")
    for name, url in urls.items():
        with CaptureQueriesContext(connection) as queries:
            client.get(url, follow=True)
        counted[name] = url, len(queries)
    return counted, client.session.session_key or ""


def _median_ms(client: httpx2.Client, url: str) -> int:
    seconds = []
    for _ in range(RUNS):
        started = time.perf_counter()
        client.get(url, follow_redirects=True).raise_for_status()
        seconds.append(time.perf_counter() - started)
    return round(statistics.median(seconds) * 1_000)


if __name__ == "__main__":
    main()
