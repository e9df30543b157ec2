"""A backup is a zip file: the database as SQL, the migrations that it has had, and the files."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

from django.db import connection

from greenroom import schema
from greenroom.environment import HOME
from greenroom.local import stores
from greenroom.local.errors import ServiceFailed
from intake.errors import BadInput

DATABASE, MIGRATIONS, FILES = "database.sql", "migrations.json", "reports"
# Rows that a restore must not bring back.
PASSING = ("django_session", "greenroom_lease", "greenroom_token")
UNKNOWN_BEFORE_17 = b"SET transaction_timeout = 0;\n"


def back_up(path: Path) -> None:
    """Studies may run meanwhile. A file at `path` is replaced only by a whole backup."""
    dump = ["--no-owner", "--no-acl", "--no-comments", "--encoding=UTF8"]
    dump += [f"--exclude-table-data={table}" for table in PASSING]
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        (draft := Path(folder) / "draft").touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MIGRATIONS, json.dumps(sorted(schema.applied())))
            with (
                archive.open(DATABASE, "w", force_zip64=True) as entry,
                _piped("pg_dump", *dump) as sql,
            ):
                entry.writelines(line for line in sql if line != UNKNOWN_BEFORE_17)
            for file in sorted((HOME / FILES).rglob("*")):
                archive.write(file, file.relative_to(HOME))
        with draft.open() as written:
            os.fsync(written)
        draft.replace(path)


def back_up_before(event: str, moment: str) -> Path:
    path = HOME / "backups" / f"{moment}-before-{event}.zip"
    path.parent.mkdir(exist_ok=True)
    back_up(path)
    return path


def check(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            archive.getinfo(DATABASE)
            if archive.testzip():
                raise zipfile.BadZipFile
            applied = set(json.loads(archive.read(MIGRATIONS)))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
        raise BadInput(f"{path} is damaged, or is not a Greenroom backup.") from None
    if schema.from_a_later_version(applied):
        raise BadInput(f"{path} was made by a later Greenroom. Upgrade this one first.")


def restore(path: Path) -> None:
    """In one transaction, so that a failure leaves the database as it was."""
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    connection.close()
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory(dir=HOME) as folder:
        archive.extractall(folder)
        load = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        load += [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
        with _piped("psql", *load, f"--file={folder}/{DATABASE}") as output:
            output.read()
        (files := Path(folder) / FILES).mkdir(exist_ok=True)
        shutil.rmtree(HOME / FILES, ignore_errors=True)
        files.rename(HOME / FILES)


@contextmanager
def _piped(tool: str, *arguments: str) -> Iterator[IO[bytes]]:
    given = connection.settings_dict
    names = {
        "host": "HOST",
        "port": "PORT",
        "dbname": "NAME",
        "user": "USER",
        "password": "PASSWORD",
    }
    options = {name: value for name, value in given["OPTIONS"].items() if name != "pool"}
    options |= {name: given[key] for name, key in names.items() if given[key]}
    command = [
        str(stores.tool(tool, at_least=cast(Any, connection).pg_version // 10_000)),
        *arguments,
    ]
    # In a private file, since anybody can read a command line.
    with tempfile.NamedTemporaryFile("w") as service, tempfile.TemporaryFile("w+") as errors:
        lines = (f"{name}={value}" for name, value in options.items())
        print("[greenroom]", *lines, sep="\n", file=service, flush=True)
        env = os.environ | {"PGSERVICEFILE": service.name, "PGSERVICE": "greenroom"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=errors) as process:
            assert process.stdout
            yield process.stdout
        if process.returncode:
            errors.seek(0)
            raise ServiceFailed(f"{tool} failed: {errors.read()}")
