"""althing and EDSL, each from PyPI in an environment of its own, with its remote features off."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks import OWN_HOME
from benchmarks.workloads import Workload
from tests.standin import StandIn

PACKAGES = {"althing": "althing==1.9.1", "edsl": "edsl[inference]==1.0.9"}
MODEL = "gpt-4o-mini"
EDSL = """
import json, sys
from edsl import Agent, Model, QuestionFreeText, Survey

model, people, questions = json.load(open("study.json"))
asked = [QuestionFreeText(f"q{n}", question) for n, question in enumerate(questions)]
agents = [Agent(name=person["name"], traits={"about": person["about"]}) for person in people]
model = Model(model, service_name="openai", rpm=10**6, tpm=10**9)
Survey(asked).set_full_memory_mode().by(agents).by(model).run(
    cache=False, stop_on_exception=True,
    disable_remote_cache=True, disable_remote_inference=True, offload_execution=False,
)
"""


def install(peer: str) -> Path:
    programs = OWN_HOME / "peers" / peer / "bin"
    if not (complete := programs.parent / PACKAGES[peer]).exists():
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
        pip = [str(programs / "pip"), "install", "--quiet", PACKAGES[peer]]
        subprocess.run(pip, stdout=sys.stderr, check=True)
        complete.touch()
    return programs


def seconds(peer: str, workload: Workload, provider: StandIn) -> float:
    programs = install(peer)
    with tempfile.TemporaryDirectory() as home:
        command, settings = {"althing": _althing, "edsl": _edsl}[peer](
            Path(home), workload, provider.url
        )
        env = {"HOME": home, "PATH": f"{programs}:{os.defpath}", "OPENAI_API_KEY": "none"}
        before, started = len(provider.requests), time.perf_counter()
        done = subprocess.run(command, cwd=home, env=env | settings, capture_output=True, text=True)
        elapsed = round(time.perf_counter() - started, 2)
    if done.returncode or len(provider.requests) - before < workload.size * workload.length:
        raise click.ClickException(
            f"{peer} did not finish: {(done.stderr or done.stdout)[-2_000:]}"
        )
    return elapsed


def _althing(home: Path, workload: Workload, url: str) -> tuple[list[str], dict[str, str]]:
    people = [{"name": p["name"], "background": p["about"]} for p in workload.people]
    guide = {"version": 1, "questions": [{"text": text} for text in workload.questions]}
    (home / "people.yaml").write_text(json.dumps({"personas": people}))
    (home / "guide.yaml").write_text(json.dumps({"instrument": guide}))
    files = ["--personas", "people.yaml", "--instrument", "guide.yaml"]
    offline = {"ALTHING_REGISTRY_OFFLINE": "1", "ALTHING_SYNTHBENCH_OFFLINE": "1"}
    command = ["althing", "panel", "run", "--model", MODEL, "--no-synthesis", *files]
    return command, offline | {"OPENAI_BASE_URL": url}


def _edsl(home: Path, workload: Workload, url: str) -> tuple[list[str], dict[str, str]]:
    (home / "study.json").write_text(json.dumps([MODEL, workload.people, workload.questions]))
    nowhere = url.replace("http:", "https:")  # So that nothing can reach its makers' server.
    offline = {"EDSL_FETCH_TOKEN_PRICES": "False", "EXPECTED_PARROT_URL": nowhere}
    return ["python", "-c", EDSL], offline | {"OPENAI_BASE_URL": f"{url}/v1"}
