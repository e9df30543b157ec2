"""Write the report of a large study against a stand-in, then time `greenroom export` on it."""

import json
import os
import re
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import click

from benchmarks.workbench import workbench
from findings.analysis import write_report
from findings.export import FORMATS
from greenroom.accounts import owner
from inference.text import count_tokens
from interviews.models import Study
from tests.crowd import crowd
from tests.standin import StandIn, prose

QUESTIONS, THEMES = 10, 12
# The command reads its own peak, since what the system reports of a child starts at the parent's.
MEASURED = """from greenroom.cli import main
main(standalone_mode=False)
print(open("/proc/self/status").read())"""


@click.command(help=__doc__)
@click.option("--limit", default=1_000, help="Interviews.")
def main(limit: int) -> None:
    with StandIn() as model, workbench(), TemporaryDirectory() as folder:
        os.environ |= model.environment()
        model.rule("Themes", lambda _: {"claims": [prose(model.rng, 1) for _ in range(THEMES)]})
        study = crowd(owner(), limit, QUESTIONS)
        study.reports.all().delete()
        study.account.budget = 1_000
        study.account.save()
        started = time.perf_counter()
        write_report(study.llm, study)
        written = {
            "interviews": limit,
            "report_seconds": round(time.perf_counter() - started, 1),
            "calls": len(model.requests),
            "longest_prompt": max(count_tokens(request.text) for request in model.requests),
        }
        exports = {suffix: _export(study, f"{folder}/report.{suffix}") for suffix in FORMATS}
    click.echo(json.dumps(written | {"exports": exports}))


def _export(study: Study, path: str) -> dict[str, float]:
    command = [sys.executable, "-c", MEASURED, "export", str(study.pk), "-o", path]
    started = time.perf_counter()
    status = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) // 1024
    return {"seconds": round(time.perf_counter() - started, 1), "peak_mb": peak}


if __name__ == "__main__":
    main()
