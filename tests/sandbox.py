"""Run the `greenroom` command as a user does, in a home of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from greenroom.environment import CACHE, OURS


class Sandbox:
    def __init__(self, folder, settings):
        self.folder = Path(folder)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.env["GREENROOM_CACHE"] = str(CACHE)
        self.env |= {"GREENROOM_HOME": str(self.folder / "home"), **settings}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run("stop")

    def start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, "-m", "greenroom", *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def run(self, *arguments, timeout=400):
        process = self.start(*arguments)
        try:
            out, err = process.communicate(timeout=timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    @contextmanager
    def serving(self):
        """The web process, its address, and the next line that it prints."""
        server = self.start("serve", "--port", 0)
        try:
            first = server.stdout.readline()
            assert first, server.stderr.read()
            yield server, first.split()[-1].rstrip("/"), server.stdout.readline()
        finally:
            server.kill()
            server.wait()

    def json(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    def write_study(self, **fields):
        path = self.folder / "study.yaml"
        path.write_text(json.dumps({"title": "Dentists", "goal": "Learn why.", **fields}, indent=1))
        return path

    def export(self, study):
        self.run("export", study, "-o", "export.json").check_returncode()
        return json.loads((self.folder / "export.json").read_text())
