"""How many calls to one model may be in flight: all that it takes, and fewer when it complains."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from inference.catalog import Model
from inference.errors import Busy
from inference.threads import release_connection


class Gate:
    """Accounts take turns, so a small study does not wait behind a large one."""

    def __init__(self, widest: int) -> None:
        self.widest = self.width = self._most = self._shared_at_width = widest
        self.in_flight = 0
        self._lines: dict[int, deque[threading.Event]] = {}
        self._narrowed_at = self._shared_at = float("-inf")
        self._lock = threading.Lock()

    @contextmanager
    def passage(self, account_id: int) -> Iterator[None]:
        admitted = threading.Event()
        with self._lock:
            self._lines.setdefault(account_id, deque()).append(admitted)
            self._admit()
        if not admitted.is_set():
            release_connection()
            admitted.wait()
        entered = time.monotonic()
        try:
            yield
            self._widen()
        except Busy:
            self._narrow(entered)
            raise
        finally:
            with self._lock:
                self.in_flight -= 1
                self._admit()

    def share(self, total: int, elsewhere: list[int]) -> int:
        """Take an equal part of the width that all workers have, and say what that now is.

        `elsewhere` has the calls in flight at each other busy worker.
        """
        workers = len(elsewhere) + 1
        with self._lock:
            if self._narrowed_at > self._shared_at:
                total = min(total, self.width + sum(elsewhere) // 2)
            else:
                total = min(self.widest, total + self.width - self._shared_at_width)
            self._most = max(1, self.widest // workers)
            self.width = self._shared_at_width = max(1, total // workers)
            self._shared_at = time.monotonic()
            self._admit()
        return total

    def _widen(self) -> None:
        with self._lock:
            self.width = min(self._most, self.width + 1)

    def _narrow(self, entered: float) -> None:
        with self._lock:
            if entered > self._narrowed_at:  # Calls sent together fail together: narrow once.
                self.width = max(1, min(self.width, self.in_flight) // 2)
                self._narrowed_at = time.monotonic()

    def _admit(self) -> None:
        while self._lines and self.in_flight < self.width:
            line = self._lines.pop(account_id := next(iter(self._lines)))
            line.popleft().set()
            self.in_flight += 1
            if line:
                self._lines[account_id] = line


gates: dict[Model, Gate] = {}


def gate_for(model: Model) -> Gate:
    return gates.get(model) or gates.setdefault(model, Gate(model.profile.width))
