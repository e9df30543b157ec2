"""A process for the small models that run on this machine.

Loading torch would hold up every other thread of a worker for seconds. There it holds up nothing,
and gives way to the interviews when cores are short.
"""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from django.conf import settings

from inference.errors import Halted
from inference.threads import release_connection

T = TypeVar("T")

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


def encode(work: Callable[..., T], model: str, *arguments: Any) -> T:
    """Call `work(model, its folder, *arguments)` in that process."""
    global _pool
    with _lock:
        pool = _pool = _pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)
    release_connection()
    try:
        return pool.submit(work, model, str(settings.CACHE / "embedders"), *arguments).result()
    except OSError as error:
        raise Halted(f"{model} could not be downloaded. Check the network and disk.") from error
    except BrokenProcessPool as error:
        with _lock:
            _pool = None if _pool is pool else _pool
        raise Halted(f"{model} was killed. Check that there is memory enough.") from error


def _start() -> None:
    def follow_the_worker() -> None:
        if worker := multiprocessing.parent_process():
            worker.join()
            os._exit(0)

    os.nice(10)
    os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"  # They would fill the log.
    threading.Thread(target=follow_the_worker, daemon=True).start()
