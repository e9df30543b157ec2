"""PostgreSQL and Redis, on sockets that only this user can reach."""

import os
import pwd
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psycopg

from greenroom.environment import HOME, RUN
from greenroom.local.errors import ServiceFailed
from greenroom.local.programs import fetched_at, program
from greenroom.local.supervised import Supervised

POSTGRES = Supervised("postgres", stop_signal="INT")  # TERM would wait for clients to leave.
REDIS = Supervised("redis")
NEWEST_MAJOR = 18


def major() -> int:
    """A data folder opens only with the major version of PostgreSQL that made it."""
    made = HOME.glob("postgres-[0-9][0-9]/PG_VERSION")
    return max((int(file.read_text()) for file in made), default=NEWEST_MAJOR)


def tool(name: str, at_least: int = 0) -> Path:
    version = max(major(), at_least)
    return program(
        name, f"stores-{version}", [f"postgresql {version}.*", "pgvector", "redis-server"]
    )


def start_postgres() -> None:
    if not (data := HOME / f"postgres-{major()}").exists():
        _create_cluster(data)
    POSTGRES.start(
        [
            *_not_as_root(),
            postgres := tool("postgres"),
            *("-D", data, "-k", f'"{RUN}"', "-p", 5432),
            *("-c", "listen_addresses=", "-c", "jit=off"),
            # A statement, or an error's detail, may hold interview text.
            *("-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse"),
        ],
        version=fetched_at(postgres),
    )
    POSTGRES.wait_until(_postgres_answers)


def check_postgres(url: str) -> None:
    """The pool would hide the cause behind half a minute of retries."""
    try:
        psycopg.connect(url, connect_timeout=10).close()
    except psycopg.OperationalError as error:
        raise ServiceFailed(f"DATABASE_URL does not work: {error}") from None


def start_redis() -> None:
    path = str(RUN / "redis.sock")
    REDIS.start([tool("redis-server"), "--port", 0, "--unixsocket", path, "--save", ""])

    def answers() -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(path) == 0

    REDIS.wait_until(answers)


def _postgres_answers() -> bool:
    target = psycopg.conninfo.make_conninfo(host=str(RUN), port=5432, user="greenroom")
    return psycopg.pq.PGconn.ping(target.encode()) == psycopg.pq.Ping.OK


def _create_cluster(data: Path) -> None:
    """Built aside and then renamed, so that an interrupted first run leaves no half of one."""
    draft = data.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    if _not_as_root():
        shutil.chown(draft, "nobody")
    _run("initdb", "-D", draft, "-U", "greenroom", "-A", "trust", "-E", "UTF8", "--locale=C",
         "--locale-provider=builtin", "--builtin-locale=C.UTF-8")  # fmt: skip
    _run("postgres", "--single", "-D", draft, "postgres", script="CREATE DATABASE greenroom")
    draft.rename(data)


def _run(name: str, *arguments: object, script: str = "") -> None:
    command = [*_not_as_root(), tool(name), *arguments]
    done = subprocess.run(
        list(map(str, command)), input=script, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise ServiceFailed(f"{name} failed: {done.stderr}")


def _not_as_root() -> list[str]:
    """PostgreSQL refuses root. It runs as `nobody`, still able to reach below root's home."""
    if os.geteuid():
        return []
    if sys.platform == "darwin":
        return ["sudo", "-u", "nobody"]
    nobody = pwd.getpwnam("nobody")
    return [
        "setpriv",
        f"--reuid={nobody.pw_uid}",
        f"--regid={nobody.pw_gid}",
        "--clear-groups",
        "--inh-caps=+dac_override",
        "--ambient-caps=+dac_override",
        "--securebits=+no_setuid_fixup",
    ]
