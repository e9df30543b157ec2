"""Hundreds of threads share a few database connections, so each lets go of its own to wait."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, Self, TypeVar

from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")


def release_connection() -> None:
    if not connection.in_atomic_block:
        connection.close()


def then_release(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    try:
        return work(*args, **kwargs)
    finally:
        release_connection()


class Alongside:
    """Work for one other thread, in order. Its first failure ends it, and is raised here."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._failure: Exception | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failed: object, *_: object) -> None:
        release_connection()
        self._thread.shutdown(cancel_futures=bool(failed))
        if self._failure and not failed:
            raise self._failure

    def add(self, work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        def run() -> None:
            try:
                if not self._failure:
                    then_release(work, *args, **kwargs)
            except Exception as error:
                self._failure = error

        if self._failure:
            raise self._failure
        self._thread.submit(run)
