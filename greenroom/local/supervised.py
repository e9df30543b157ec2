"""A program that outlives the command which started it, and is restarted when it dies.

Each has a supervisord of its own. So the worker can be given a new environment, keys and all,
without disturbing the database and without those keys being written to a file.
"""

import configparser
import hashlib
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xmlrpc.client import Fault, ServerProxy

from supervisor.xmlrpc import SupervisorTransport

from greenroom.environment import HOME, RUN
from greenroom.local.errors import ServiceFailed

PATIENCE = 90  # Seconds.


@dataclass(frozen=True)
class Supervised:
    name: str
    stop_signal: str = "TERM"

    @property
    def log(self) -> Path:
        return HOME / "logs" / f"{self.name}.log"

    def state(self) -> str:
        info = self._ask("getProcessInfo", self.name)
        return str(info["statename"]).lower() if info else "stopped"

    def pid(self) -> str:
        info = self._ask("getProcessInfo", self.name)
        return str(info["pid"]) if info else ""

    def start(
        self, command: Sequence[object], env: Mapping[str, str] = os.environ, version: str = ""
    ) -> None:
        """Leave it be if it runs this command at this version already."""
        line = shlex.join(map(str, command))
        identity = hashlib.sha256(f"{line} {version}".encode()).hexdigest()
        if self._ask("getIdentification") == identity:
            if self.state() == "stopped":  # The command that paused it was killed.
                self._ask("startProcess", self.name, False)
            return
        self.stop()
        started = subprocess.run(
            [sys.executable, "-m", "supervisor.supervisord", "-c", self._configure(line, identity)],
            env=env,
            cwd=RUN,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        if started.returncode:
            raise ServiceFailed(f"{self.name} did not start: {started.stderr}")
        self.wait_until(lambda: self._ask("getIdentification") == identity)

    def wait_until(self, ready: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not ready():
            if time.monotonic() > deadline:
                raise ServiceFailed(f"{self.name} is not ready. See {self.log}.")
            time.sleep(0.03)

    def stop(self) -> None:
        if self._ask("shutdown"):
            self.wait_until(lambda: not (RUN / f"{self.name}.pid").exists())

    @contextmanager
    def paused(self) -> Iterator[None]:
        """If it was running, it starts again with the settings that it had."""
        self._ask("stopProcess", self.name)
        try:
            yield
        finally:
            self._ask("startProcess", self.name, False)

    def _ask(self, method: str, *arguments: object) -> Any:
        """None when no supervisor is there to answer."""
        transport = SupervisorTransport(serverurl=f"unix://{RUN}/{self.name}.ctl")
        with suppress(OSError, Fault), ServerProxy("http://supervisor", transport) as server:
            return getattr(server.supervisor, method)(*arguments)
        return None

    def _configure(self, command: str, identity: str) -> Path:
        sections: dict[str, dict[str, object]] = {
            "supervisord": {
                "identifier": identity,
                "logfile": self.log.with_suffix(".supervisor.log"),
                "pidfile": RUN / f"{self.name}.pid",
                "directory": RUN,
                "umask": "077",
            },
            "unix_http_server": {"file": RUN / f"{self.name}.ctl"},
            "rpcinterface:supervisor": {
                "supervisor.rpcinterface_factory": "supervisor.rpcinterface:make_main_rpcinterface"
            },
            f"program:{self.name}": {
                "command": command,
                "autorestart": True,
                "startretries": 1_000,
                "stopsignal": self.stop_signal,
                "stopwaitsecs": 30,
                "killasgroup": True,
                "redirect_stderr": True,
                "stdout_logfile": self.log,
                "stdout_logfile_maxbytes": "10MB",
                "stdout_logfile_backups": 1,
            },
        }
        config = configparser.ConfigParser()
        for section, options in sections.items():
            config[section] = {key: str(value).replace("%", "%%") for key, value in options.items()}
        path = RUN / f"{self.name}.conf"
        with path.open("w") as file:
            config.write(file)
        return path
