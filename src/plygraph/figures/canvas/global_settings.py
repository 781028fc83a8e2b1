"""The only place where matplotlib's global settings are changed: by one thread at a time, and then put back."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib
import matplotlib.style

_LOCK = threading.RLock()


@contextmanager
def changed(settings: Mapping[Any, Any]) -> Iterator[None]:
    """Changes some settings for a while: those that matplotlib reads as it renders, and that no argument can set."""
    with _LOCK:
        before = {key: matplotlib.rcParams[key] for key in settings}
        try:
            matplotlib.rcParams.update(settings)
            yield
        finally:
            matplotlib.rcParams.update(before)


@contextmanager
def plain() -> Iterator[None]:
    """Sets aside the user's own settings, so that a file which plygraph writes is the same for everyone."""
    with _LOCK, matplotlib.style.context("default"):
        yield
