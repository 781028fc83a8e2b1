"""Shares plain Python work with helper processes.

This process takes the items from the first onwards, and the helpers take them from the last backwards, until they
meet. It never waits for a helper, so one that starts slowly, fails or is killed costs nothing but its help.

The helpers are new interpreters, because a process that has threads can't fork safely. No library's pool serves:

- With `spawn` or `forkserver`, the pools of the standard library run the user's script again in each worker. A script
  with no `if __name__ == "__main__"` then fails with BrokenProcessPool.
- The workers of loky don't run it, but the parent does none of the work, so two cores need two copies of the data.
  Checking the proof of Qubic took 6.3 to 7.0 s of processor time that way, 4.5 to 6.3 s this way, and 3.2 to 3.7 s
  in one process.
"""

import contextlib
import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from plygraph.support.machine import available_memory, used_memory

T = TypeVar("T")
R = TypeVar("R")

# Sending a proof and starting a helper takes about half a second, so shorter work is done alone.
WORTH_SHARING_SECONDS = 1.0
TRIAL_SECONDS = 0.05  # of work, from which the time of the rest is estimated
# A helper's memory is an interpreter with numpy, and the unpickled work with what is cached as it is done.
_HELPER_BYTES, _BYTES_PER_PICKLED_BYTE = 50_000_000, 20
_PROGRAM = f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from {__name__} import serve; serve()"

Finished = queue.SimpleQueue[tuple[int, Any]]  # results, each after the number of its item


def serve() -> None:
    """Does a helper's work. If the parent has died, the next result has no reader, and that ends the helper."""
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing which a user's game prints is among them
    gc.disable()  # collections would be most of the time that unpickling takes
    numbers = pickle.load(sys.stdin.buffer)
    function, items = pickle.load(sys.stdin.buffer)
    gc.freeze()
    gc.enable()
    for number in numbers:
        try:
            result = function(items[number])
        except Exception:  # the parent will raise it, unless an earlier item fails
            continue
        pickle.dump((number, result), results)
        results.flush()


def _converse(helper: subprocess.Popen[bytes], numbers: range, work: bytes, finished: Finished) -> None:
    """Sends a helper its work, and collects its results until it ends."""
    assert helper.stdin and helper.stdout
    with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError), helper.stdout:
        with helper.stdin:
            for message in (pickle.dumps(sys.path), pickle.dumps(numbers), work):
                helper.stdin.write(message)
        while True:
            finished.put(pickle.load(helper.stdout))


@contextlib.contextmanager
def _helper(numbers: range, work: bytes, finished: Finished) -> Iterator[None]:
    """Runs a helper until the block ends. With -P, it imports nothing from the current folder by accident."""
    command, pipe = [sys.executable, "-P", "-c", _PROGRAM], subprocess.PIPE
    helper = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    try:
        threading.Thread(target=_converse, args=(helper, numbers, work, finished), daemon=True).start()
        yield
    finally:
        helper.kill()
        helper.wait()


@contextlib.contextmanager
def _helpers(wanted: int, items: int, work: bytes, finished: Finished) -> Iterator[None]:
    """Runs as many of the wanted helpers as fit in half of the free memory, and as the system allows."""
    room = (available_memory() - used_memory()) // 2
    count = min(wanted, room // (_HELPER_BYTES + _BYTES_PER_PICKLED_BYTE * len(work)))
    last_first = range(items)[::-1]
    with contextlib.ExitStack() as running:
        with contextlib.suppress(OSError):
            for first in range(count):
                running.enter_context(_helper(last_first[first::count], work, finished))
        yield


def _is_worth_sharing(seconds: float, done: int, left: int) -> bool:
    """Returns whether the items that are left will take long enough to repay starting helpers.

    Items may grow, as a sweep's members do. So unless only one is left, the rest may take twice the time so far.
    """
    seconds_left = seconds / done * left
    if left > 1:
        seconds_left = max(seconds_left, 2 * seconds)
    return seconds >= TRIAL_SECONDS and seconds_left >= WORTH_SHARING_SECONDS


def share(function: Callable[[T], R], items: Sequence[T], collect: Callable[[T, R], None], processes: int) -> None:
    """Gives `collect` each item with its result, once and in any order. Raises the error of the first that fails.

    The function, the items and the results must be such that they can be pickled.
    """
    pending, finished = set(range(len(items))), Finished()
    began, may_share = time.monotonic(), processes > 1 and bool(sys.executable)
    with contextlib.ExitStack() as running:
        for number, item in enumerate(items):
            if number in pending:
                finished.put((number, function(item)))
            while not finished.empty():
                done, result = finished.get()
                if done in pending:
                    pending.remove(done)
                    collect(items[done], result)
            if may_share and _is_worth_sharing(time.monotonic() - began, number + 1, len(pending)):
                may_share = False
                wanted = min(processes, len(pending)) - 1  # besides this process
                work = pickle.dumps((function, items))
                running.enter_context(_helpers(wanted, len(items), work, finished))
