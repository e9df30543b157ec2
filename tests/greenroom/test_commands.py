"""The real command, with a real worker, PostgreSQL and Redis."""

import json
import os
import random
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from tests.conftest import MARIA, TOM
from tests.standin import Fault

ROOT = Path(__file__).parents[2]
FAULTS = [Fault(429), Fault(500), Fault(text=""), Fault(ending="cut"), Fault(ending="refused")]


def test_a_study_then_a_follow_up_after_everything_was_stopped(sandbox, model):
    rng = random.Random(1)
    model.rule("*", lambda _: rng.random() < 0.15 and rng.choice(FAULTS))
    (sandbox.folder / "dental.yaml").write_text(sandbox.run("example").stdout)
    first = sandbox.run("run", "dental.yaml")
    assert first.returncode == 0, first.stderr
    assert "Maria Okafor: " in first.stderr
    assert Path(first.stdout.split("Its report: ")[1].splitlines()[0]).exists()

    sandbox.run("stop")
    assert sandbox.run("status").stdout.count("stopped") == 4
    asked = sandbox.run("ask", 1, "Anything new?", "--after", "3w", "--who", "maria", "--json")
    outcome = json.loads(asked.stdout)
    assert (outcome["study"], outcome["status"]) == (1, "done")

    exported = sandbox.export(1)
    assert exported["findings"]
    for turn in exported["turns"]:
        assert (first.stderr + asked.stderr).count(turn["answer"]) == 1
    assert "POISON" not in str(exported)
    assert exported["turns"][0]["answer"] in model.asked("Answer")[-1].text
    assert "Evening booking" in sandbox.run("list").stdout

    (sandbox.folder / "survey.yaml").write_text("- {ask: It is good., scale: agree}")
    assert sandbox.json("survey", 1, "survey.yaml")["status"] == "done"
    assert sandbox.json("control", 1, "pushback")["controls"][0]["result"]["rows"][0]["all"] == 2
    for path in (sandbox.folder / "home").rglob("*"):
        assert not path.is_file() or b"sk-openai-secret" not in path.read_bytes()


def test_a_bad_key_pauses_and_a_corrected_env_file_resumes(sandbox, model):
    del sandbox.env["OPENAI_API_KEY"]
    (sandbox.folder / ".env").write_text("OPENAI_API_KEY=wrong\n")
    model.rule("*", lambda request: "wrong" in str(request.headers) and Fault(401))
    paused = sandbox.run("run", sandbox.write_study(people=[TOM], questions=["Why?"]))
    assert paused.returncode == 1
    assert "Correct OPENAI_API_KEY" in paused.stderr
    (sandbox.folder / ".env").write_text("\ufeffOPENAI_API_KEY=right\r\n")
    assert sandbox.json("resume", 1)["status"] == "done"


def test_a_command_without_a_running_studys_key_leaves_the_worker_alone(sandbox, model):
    asked, free = threading.Event(), threading.Event()
    model.rule("Answer", lambda _: asked.set() or not free.wait(120))
    with sandbox.running("run", file := sandbox.write_study(people=[TOM], questions=["Why?"])):
        assert asked.wait(120)
        sandbox.env |= {"OPENAI_API_KEY": "", "GREENROOM_MODEL": "anthropic"}
        refused = sandbox.run("run", file)
        free.set()
    assert "Study 1 is running, and openai:" in refused.stderr


def test_bad_input_exits_with_2_and_starts_nothing(sandbox):
    result = sandbox.run(
        "run", sandbox.write_study(audience="Patients", qestions=["Why?"]), "--json"
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 5: `qestions` is not a key" in result.stderr
    assert sandbox.run("status").stdout.count("stopped") == 4


def test_the_local_model_path(sandbox):
    """Fetch, convert and serve a real model. It is too small to be worth reading."""
    sandbox.env["GREENROOM_MODEL"] = "local:HuggingFaceTB/SmolLM2-135M-Instruct"
    sandbox.run(
        "run", sandbox.write_study(people=[MARIA], probes=0, questions=["What is your job?"])
    )
    exported = sandbox.export(1)
    assert exported["turns"][0]["answer"]
    assert exported["turns"][0]["checked"]
    assert exported["cost"] == 0


@pytest.mark.parametrize("module", ["greenroom.cli.studies", "greenroom.web.server"])
def test_only_workers_import_torch(module):
    code = f"import sys, django; django.setup(); import {module}; sys.exit('torch' in sys.modules)"
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "greenroom.settings"}
    assert subprocess.run([sys.executable, "-c", code], env=env, check=False).returncode == 0


def test_the_wheel_holds_every_prompt_template_and_example(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    kinds = (".jinja", ".html", ".css", ".js")
    needed = {str(p.relative_to(ROOT)) for p in ROOT.glob("[a-z]*/**/*") if p.suffix in kinds}
    needed = {name for name in needed if not name.startswith("benchmarks/")}
    assert (
        needed
        | {
            "findings/formats/templates/report.typ",
            "findings/phrases.toml",
            "greenroom/examples/dental.yaml",
        }
        <= packed
    )
