"""How many calls to one model may be in flight: all that it takes, and fewer when it complains."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from inference.catalog import Model
from inference.errors import Busy


class Gate:
    def __init__(self, widest: int) -> None:
        self.widest = self.width = widest
        self.in_flight = 0
        self._narrowed_at = float("-inf")
        self._changed = threading.Condition()

    @contextmanager
    def passage(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: self.in_flight < self.width)
            self.in_flight += 1
        entered, busy = time.monotonic(), False
        try:
            yield
        except Busy:
            busy = True
            raise
        finally:
            self._leave(entered, busy)

    def _leave(self, entered: float, busy: bool) -> None:
        with self._changed:
            if not busy:
                self.width = min(self.widest, self.width + 1)
            elif entered > self._narrowed_at:  # Calls sent together fail together: narrow once.
                self.width = max(1, min(self.width, self.in_flight) // 2)
                self._narrowed_at = time.monotonic()
            self.in_flight -= 1
            self._changed.notify(max(0, self.width - self.in_flight))


_gates: dict[Model, Gate] = {}


def gate_for(model: Model) -> Gate:
    return _gates.setdefault(model, Gate(model.profile.width))
