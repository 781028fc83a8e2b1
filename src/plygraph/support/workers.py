"""Threads for the kernels, and the progress bar over them."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self, TypeVar

from plygraph.support.errors import check_count
from plygraph.support.machine import available_cores
from plygraph.support.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 256  # so that a slip in --threads does not exhaust the system
_TASKS_AHEAD = 2  # for each thread: one that runs, and one that waits


class Workers:
    """Runs tasks on threads. Kernels release the interpreter's lock, and each task is short, so Ctrl-C works."""

    def __init__(self, threads: int | None = None, label: str = "") -> None:
        check_count("threads", threads, 1)
        self.threads = min(threads or available_cores(), _MOST_THREADS)
        self._pool = ThreadPoolExecutor(self.threads) if self.threads > 1 else None
        self.progress = Progress(label, "positions")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self.progress.close()

    def aside(self, task: Callable[[], R]) -> R:
        """Returns the result of one long task, which must touch no file. Ctrl-C abandons it rather than waiting."""
        result: Future[R] = Future()

        def run() -> None:
            try:
                result.set_result(task())
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return result.result()

    def map(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Yields the results in order. Only a few run ahead of the caller, which bounds their memory."""
        if self._pool is None or (isinstance(items, Sized) and len(items) < 2):
            yield from map(task, items)
            return
        running: deque[Future[R]] = deque()
        for item in items:
            running.append(self._pool.submit(task, item))
            if len(running) > _TASKS_AHEAD * self.threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
