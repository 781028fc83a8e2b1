"""The clock of time limits. It stands still during compiling, so a first run gets as far as a later one."""

import threading
import time


class _Clock:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pauses = 0  # they nest, as one kernel is compiled within another
        self._paused_at = 0.0
        self._seconds_paused = 0.0  # in all the pauses that have ended

    def now(self) -> float:
        """Returns the seconds since an arbitrary moment, without those spent in pauses."""
        with self._lock:
            return (self._paused_at if self._pauses else time.monotonic()) - self._seconds_paused

    def pause(self) -> None:
        with self._lock:
            if not self._pauses:
                self._paused_at = time.monotonic()
            self._pauses += 1

    def resume(self) -> None:
        with self._lock:
            self._pauses -= 1
            if not self._pauses:
                self._seconds_paused += time.monotonic() - self._paused_at


clock = _Clock()
