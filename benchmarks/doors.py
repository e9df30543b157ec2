"""Time the API and the MCP server: a study through each, and then every read of a large one."""

import json
import os
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import anyio
import click
import httpx2
from django.db import connection
from mcp import Client, StdioServerParameters

from benchmarks.workbench import workbench
from benchmarks.workloads import LATENCY, Workload
from greenroom.accounts import owner
from greenroom.environment import HOME
from greenroom.tokens import issue
from tests.crowd import crowd
from tests.sandbox import Sandbox
from tests.standin import StandIn

READS = ("", "/estimate", "/turns?offset=900&limit=1000", "/findings", "/export/json")
TOOLS = {"check_study": {}, "search_transcripts": {"words": "clinic"}, "get_findings": {}}


@click.command(help=__doc__)
@click.option("--limit", default=1_000, help="People in the large study, with 20 answers each.")
def main(limit: int) -> None:
    with StandIn(LATENCY) as provider:
        os.environ |= provider.environment()
        with workbench():
            large, token = crowd(owner(), limit, 20).pk, issue(owner(), "Benchmark")
            connection.cursor().execute("VACUUM ANALYZE")
            with (box := Sandbox(HOME, dict(os.environ))).serving() as (_, address, _):
                seconds = anyio.run(_time_both, box, address, token, large)
    click.echo(json.dumps(seconds))


async def _time_both(box: Sandbox, address: str, token: str, large: int) -> dict[str, float]:
    seconds: dict[str, float] = {}

    async def timed(name: str, work: Callable[[], Awaitable[Any]]) -> None:
        started = time.monotonic()
        await work()
        seconds[name] = round(time.monotonic() - started, 2)

    study = Workload(12, 10).write(box, budget=10).read_text()
    api = httpx2.AsyncClient(base_url=address, headers={"Authorization": f"Bearer {token}"})
    command = ["-m", "greenroom", "mcp"]
    server = StdioServerParameters(command=sys.executable, args=command, env=box.env)

    async def send(method: str, path: str, body: str | None = None) -> Any:
        response = await api.request(method, f"/api/studies{path}", content=body, timeout=60)
        return response.raise_for_status().json()

    async with Client(server) as assistant:

        async def call(tool: str, **arguments: object) -> Any:
            if (result := await assistant.call_tool(tool, arguments)).is_error:
                raise click.ClickException(str(result.content))
            return result.structured_content

        async def by_api() -> None:
            pk = (await send("POST", "", study))["id"]
            await send("POST", f"/{pk}/run")
            await _until_done(partial(send, "GET", f"/{pk}"))

        async def by_mcp() -> None:
            pk = (await call("run_study", study_file=study))["id"]
            await _until_done(partial(call, "check_study", study_id=pk))

        await by_api()  # The worker's first study loads its libraries.
        await timed("W1 by API", by_api)
        await timed("W1 by MCP", by_mcp)
        for path in READS:
            await timed(f"GET /ID{path}", partial(send, "GET", f"/{large}{path}"))
        for tool, arguments in TOOLS.items():
            await timed(tool, partial(call, tool, study_id=large, **arguments))
    return seconds


async def _until_done(check: Callable[[], Awaitable[Any]]) -> None:
    with anyio.fail_after(120):
        while (await check())["status"] != "done":
            await anyio.sleep(0.25)


if __name__ == "__main__":
    main()
