"""Run the `greenroom` command as a user does, in a home of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg

from greenroom.environment import CACHE, OURS, socket_folder


class Sandbox:
    def __init__(self, folder, settings):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.sockets = socket_folder(self.folder.resolve() / "home")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
        for name in ("DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"):
            self.env.pop(name, None)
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

    def python(self, code):
        subprocess.run([sys.executable, "-c", code], cwd=self.folder, env=self.env, check=True)

    def run(self, *arguments, timeout=400):
        process = self.start(*arguments)
        try:
            out, err = process.communicate(timeout=timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    @contextmanager
    def running(self, *arguments):
        with self.start(*arguments) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def serving(self, *options):
        """The web process, its address, and the next line that it prints."""
        with self.running("serve", "--port", 0, *options) as server:
            first = server.stdout.readline()
            assert first, server.stderr.read()
            yield server, first.split()[-1].rstrip("/"), server.stdout.readline()

    def processes(self, service="*"):
        """Our supervisors' descendants, eldest first. For all services, themselves and commands."""
        files = self.sockets.glob(f"{service}.pid")
        roots = [psutil.Process(int(file.read_text())) for file in files]
        found = [child for root in roots for child in root.children(recursive=True)]
        return found + roots + psutil.Process().children() if service == "*" else found

    def sql(self, query):
        place = {"host": str(self.sockets), "user": "greenroom", "dbname": "greenroom"}
        with psycopg.connect(**place) as database:
            result = database.execute(query)
            return result.fetchall() if result.description else []

    def json(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    def write_study(self, **fields):
        path = self.folder / "study.yaml"
        study = {"title": "Dentists", "goal": "Learn why.", **fields}
        path.write_text(json.dumps(study, indent=1, ensure_ascii=False))
        return path

    def export(self, study):
        self.run("export", study, "-o", "export.json").check_returncode()
        return json.loads((self.folder / "export.json").read_text())
