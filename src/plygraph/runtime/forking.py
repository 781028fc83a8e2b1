"""Shares plain Python work among copies of this process, which have its data without its being sent to them."""

import contextlib
import multiprocessing
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def _work(function: Callable[[T], R], items: Sequence[T], out: Connection, inherited: Sequence[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for reader in inherited:  # so that if the parent is killed, the next result has no reader, and this ends too
        reader.close()
    with contextlib.suppress(BrokenPipeError):
        try:
            for item in items:
                out.send((function(item), None))
        except Exception as error:
            out.send((None, error))


def _results(function: Callable[[T], R], items: Sequence[T], readers: Sequence[Connection]) -> Iterator[R]:
    for number, item in enumerate(items):
        try:
            result, error = readers[number % len(readers)].recv()
        except EOFError:  # that copy was killed, perhaps for its memory
            result, error = function(item), None
        if error:
            raise error
        yield result


@contextlib.contextmanager
def forked_map(function: Callable[[T], R], items: Sequence[T], processes: int) -> Iterator[Iterator[R]]:
    """Like `map`, with results and errors in order. The function must use no threads, nor locks that they hold.

    Only Linux can fork safely. Elsewhere, and in a process that may have no children, all is done in this one.
    """
    if processes < 2 or sys.platform != "linux" or multiprocessing.current_process().daemon:
        yield map(function, items)
        return
    context, readers = multiprocessing.get_context("fork"), list[Connection]()
    with contextlib.ExitStack() as stack:
        for number in range(processes):
            reader, writer = context.Pipe(duplex=False)
            readers.append(stack.enter_context(reader))
            child = context.Process(target=_work, args=(function, items[number::processes], writer, readers))
            with writer, warnings.catch_warnings():
                warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
                child.start()
            stack.callback(child.join)
            stack.callback(child.kill)
        yield _results(function, items, readers)
