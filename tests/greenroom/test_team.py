"""A team's deployment: its files, and its commands against services that were started apart."""

import json
import logging
import sys
import time
import urllib.error
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import anyio
import jsonschema
import pytest
import yaml
from mcp import Client, StdioServerParameters

from greenroom.cli import main
from greenroom.environment import EXAMPLES, PACKAGES
from greenroom.logs import JsonLines
from interviews.json_schema import study_schema
from tests.conftest import MARIA, TOM
from tests.sandbox import Sandbox

ROOT = Path(__file__).parents[2]


def health(url):
    try:
        return json.load(urllib.request.urlopen(f"{url}/health/"))
    except urllib.error.HTTPError as error:
        return json.load(error) | {"status": error.code}


def until(happened):
    deadline = time.monotonic() + 120
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.2)


async def assist(box):
    command = ["-m", "greenroom", "mcp"]
    server = StdioServerParameters(
        command=sys.executable, args=command, env=box.env, cwd=box.folder
    )
    async with Client(server) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            return result.content[0].text if result.is_error else result.structured_content

        async def finished(study):
            with anyio.fail_after(120):
                while (state := await call("check_study", study_id=study))["status"] != "done":
                    await anyio.sleep(0.2)
            return state

        assert "line 1: `titel` is not a key" in await call("run_study", study_file="titel: x")
        study = await call("run_study", study_file=(box.folder / "study.yaml").read_text())
        dear = (box.folder / "study.yaml").read_text().replace("{", '{"budget": 11,', 1)
        assert "$10 at most" in await call("run_study", study_file=dear)
        await finished(pk := study["id"])
        await call("ask_follow_up", study_id=pk, questions=["Zebras?"], who=["Tom"])
        assert (await finished(pk))["answers"] == 3
        [found] = (await call("search_transcripts", study_id=pk, words="zebra"))["result"]
        assert found["name"] == TOM["name"]
        assert "Booking is hard." in (await call("get_findings", study_id=pk))["result"]
        assert "There is no study 99" in await call("check_study", study_id=99)


def test_two_workers_a_web_server_and_an_assistant_share_separate_services(model, tmp_path):
    with ExitStack() as stack:
        stores = stack.enter_context(Sandbox(tmp_path / "s", {}))
        stores.python(
            "from greenroom.local import services as s; s.reach_database(); s.start_redis()"
        )
        run = stores.sockets
        settings = model.environment() | {
            "DATABASE_URL": f"postgres://greenroom@/greenroom?host={run}",
            "REDIS_URL": f"redis+socket://{run}/redis.sock",
            "GREENROOM_LOG": "info",
        }
        web, *others = (Sandbox(tmp_path / name, settings) for name in "wab")
        web.run("upgrade").check_returncode()
        server, url, invitation = stack.enter_context(web.serving("--host", "localhost"))
        assert "/welcome/" not in invitation
        assert health(url) == {"database": True, "redis": True, "worker": False, "status": 503}
        workers = [stack.enter_context(box.running("worker")) for box in others]
        until(lambda: all((box.folder / "home" / "heartbeat").exists() for box in others))
        assert health(url) == {"database": True, "redis": True, "worker": True}

        crowd = [{"name": f"P{n}", "about": "A PRIVATE life."} for n in range(12)]
        assert (
            web.json("run", web.write_study(people=crowd, questions=["Why?"], probes=0))["status"]
            == "done"
        )
        web.write_study(people=[MARIA, TOM], questions=["Why?"], probes=0)
        anyio.run(assist, web)

        logs = []
        for process in (server, *workers):
            process.terminate()
            logs.append([json.loads(line) for line in process.stderr])
        assert [{"request", "job"} & {line["event"] for line in log} for log in logs] == [
            {"request"},
            {"job"},
            {"job"},
        ]
        assert not any(text in str(logs) for text in ("PRIVATE", "Why?", "secret"))
        assert not list(tmp_path.glob("[wab]/home/postgres*"))


def test_a_log_line_holds_no_exceptions_message_and_no_librarys_words():
    try:
        raise ValueError("PRIVATE")
    except ValueError:
        record = logging.LogRecord("celery", 40, "", 1, "Lost %s", ("PRIVATE",), sys.exc_info())
    line = JsonLines().format(record)
    assert ("PRIVATE" in line, json.loads(line)["error"]) == (False, "ValueError")


def test_the_compose_file_runs_our_commands_and_the_image_holds_every_package():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    ours = [service for service in services.values() if "build" in service]
    assert {service.get("command", ["serve"])[0] for service in ours} <= set(main.commands)
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert ports == ["127.0.0.1:8000:8000"]
    copied = {
        line[1:] for line in (ROOT / ".dockerignore").read_text().split("\n") if line[:1] == "!"
    }
    assert set(PACKAGES) < copied
    assert all((ROOT / name).exists() for name in copied)


def test_the_published_schema_is_todays():
    assert json.loads((ROOT / "docs" / "study.schema.json").read_text()) == study_schema()


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.yaml")), ids=lambda file: file.stem)
def test_the_schema_takes_every_example_and_no_mistyped_key(file):
    validator, study = (
        jsonschema.Draft202012Validator(study_schema()),
        yaml.safe_load(file.read_text()),
    )
    validator.validate(study)
    assert not validator.is_valid(study | {"panel": {"sise": 3}})
