"""The memory of a home's services and commands together. It needs Linux."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from tests.sandbox import Sandbox


@contextmanager
def megabytes(box: Sandbox) -> Iterator[list[int]]:
    """A reading every two seconds. Shared pages count once."""
    readings: list[int] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(2):
            with suppress(psutil.Error):
                readings.append(sum(p.memory_full_info().pss for p in box.processes()) // 2**20)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield readings
    finally:
        done.set()
