"""Start what a command needs, and leave it running for the next."""

import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path

import django
from filelock import FileLock

from greenroom import environment, schema, upgrading
from greenroom.environment import HOME, PACKAGES, RUN
from greenroom.local import ollama, stores
from greenroom.local.errors import ServiceFailed
from greenroom.local.supervised import Supervised
from inference.catalog import Model
from inference.errors import Misconfigured

WORKER = Supervised("worker", stop_signal="KILL")  # Any task can be killed, and a call is slow.
WORKER_READY = RUN / "worker.ready"
SERVICES = (WORKER, ollama.OLLAMA, stores.REDIS, stores.POSTGRES)  # In the order they stop.


def load_django() -> None:
    """Enough to use our code, with no service started."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "greenroom.settings")
    with exclusively():
        if not environment.SECRET_FILE.exists():
            environment.SECRET_FILE.touch(0o600)
            environment.SECRET_FILE.write_text(secrets.token_urlsafe(50))
    django.setup()


def reach_database() -> None:
    load_django()
    with exclusively():
        if environment.DATABASE_URL:
            stores.check_postgres(environment.DATABASE_URL)
        else:
            stores.start_postgres()


def open_database() -> None:
    """Reach it, and bring its tables up to date."""
    reach_database()
    if schema.from_a_later_version(applied := schema.applied()):
        raise ServiceFailed("A later Greenroom has used this database. Upgrade this one.")
    if schema.known() - applied:
        with exclusively():
            if schema.known() - schema.applied():  # Another command may have just done it.
                with worker_paused():
                    upgrading.migrate()


def worker_paused() -> AbstractContextManager[None]:
    """Stops the embedded worker meanwhile, unless this process is that worker."""
    return nullcontext() if WORKER.pid() == str(os.getpid()) else WORKER.paused()


def start_workforce(models: Iterable[str]) -> None:
    """Redis, a worker and the local model if it is needed. A team runs its own workers."""
    if environment.DATABASE_URL and environment.REDIS_URL:
        return
    _check_running_studies()
    start_local_models(models)
    start_redis()
    with exclusively():
        version = _worker_version()
        WORKER.start([sys.executable, "-m", "greenroom", "worker"], version=version)
    WORKER.wait_until(lambda: WORKER_READY.exists() and WORKER_READY.read_text() == WORKER.pid())


def _check_running_studies() -> None:
    """The worker takes this command's settings, which must not lack another study's key."""
    from interviews.models import Study  # Only once Django is loaded.

    for study in Study.objects.running() if WORKER.state() == "running" else ():
        try:
            for model in study.model_by_role.values():
                Model.parse(model).check_settings()
        except Misconfigured as error:
            raise ServiceFailed(f"Study {study.pk} is running, and {error}") from None


def say_ready() -> None:
    """Tells the command that started this worker, if one did, that it takes jobs."""
    if WORKER.pid() == (pid := str(os.getpid())):
        WORKER_READY.write_text(pid)


def start_redis() -> None:
    if not environment.REDIS_URL:
        with exclusively():
            stores.start_redis()


def start_local_models(models: Iterable[str]) -> None:
    with exclusively():
        os.environ["GREENROOM_LOCAL_URL"] = f"http://{ollama.address()}/v1"
    if names := {model.name for model in map(Model.parse, models) if model.provider == "local"}:
        ollama.start(names)


def stop() -> None:
    with exclusively():
        for service in SERVICES:
            service.stop()
        (RUN / "ollama.port").unlink(missing_ok=True)


def _worker_version() -> str:
    """Changes with any setting, and any file of our code."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith(environment.OURS))
    specs = filter(None, map(find_spec, PACKAGES))
    folders = (Path(spec.origin or "").parent for spec in specs)
    files = (p for folder in folders for p in folder.rglob("*") if p.suffix in (".py", ".jinja"))
    return repr([settings, sorted((str(path), path.stat().st_mtime_ns) for path in files)])


@contextmanager
def exclusively() -> Iterator[None]:
    """One command at a time in this home."""
    for folder in (HOME, HOME / "logs", RUN):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if RUN.lstat().st_uid != os.geteuid():
        raise ServiceFailed(f"{RUN} belongs to another user. Set GREENROOM_HOME elsewhere.")
    with FileLock(HOME / "lock"):
        yield
