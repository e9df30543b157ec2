"""Fetch conda-forge's builds of the programs that we run."""

import asyncio
import sys
from pathlib import Path

from filelock import FileLock

from greenroom.environment import CACHE
from greenroom.local.errors import ServiceFailed


def program(name: str, suite: str, specs: list[str]) -> Path:
    prefix = CACHE / "programs" / suite
    complete = prefix / ".complete"
    wanted = "\n".join(specs)
    prefix.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        if not complete.exists() or complete.read_text() != wanted:
            names = ", ".join(spec.split()[0] for spec in specs)
            print(f"Fetching {names} from conda-forge.", file=sys.stderr)
            try:
                asyncio.run(_install(specs, prefix))
            except Exception as error:  # Rattler's errors have no common base.
                raise ServiceFailed(f"Could not fetch {names}: {error}") from error
            complete.write_text(wanted)
    return prefix / "bin" / name


def fetched_at(path: Path) -> str:
    """A running program must restart once the cache has been cleared and filled again."""
    return str((path.parents[1] / ".complete").stat().st_mtime_ns)


async def _install(specs: list[str], prefix: Path) -> None:
    import rattler  # Only a first run needs it.

    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=CACHE / "conda" / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, CACHE / "conda" / "packages", show_progress=False)
