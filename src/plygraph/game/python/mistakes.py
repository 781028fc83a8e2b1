"""Tells users of a mistake in their own code, by their own lines."""

import contextlib
import itertools
import traceback
from collections.abc import Iterator

from plygraph.text.errors import VariantError

_INNER_FRAMES = 3  # that are shown after the first; a runaway recursion has a thousand
_MACHINERY = ("plygraph", "runpy", "contextlib", "importlib")  # the packages whose frames are left out


class RulesError(VariantError):
    """A game in Python raised an exception, or gave an answer that can't be right."""


def _own_lines(error: BaseException) -> list[str]:
    """Returns the lines of the traceback that are neither plygraph's nor Python's machinery for running a file."""
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _MACHINERY
    ]
    first, rest = frames[:1], frames[1:]  # the first is the user's own, even where the rest are a library's
    entries = traceback.StackSummary.extract(iter(first + rest[-_INNER_FRAMES:])).format()
    return [entry for entry, _repeats in itertools.groupby(entries)]


def raised(where: str, error: BaseException) -> RulesError:
    """Returns the error to show for an exception in a user's code.

    `where` is such as "nim: moves failed on the position (1, 2)".
    """
    lines = [*_own_lines(error), *traceback.format_exception_only(error)]
    return RulesError(f"{where}:\n{''.join(lines).rstrip()}")


@contextlib.contextmanager
def users_code(where: str) -> Iterator[None]:
    """Turns any exception in the block, but for a lack of memory, into a RulesError."""
    try:
        yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise raised(where, error) from None
