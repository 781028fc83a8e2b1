"""Tells users of a mistake in their own code, by their own lines."""

import contextlib
import itertools
import traceback
from collections.abc import Iterator

from plygraph.text.errors import VariantError

_FRAMES = 4  # the innermost; a runaway recursion has a thousand


class RulesError(VariantError):
    """A game in Python raised an exception, or gave an answer that can't be right."""


def _own_lines(error: BaseException) -> list[str]:
    """Those of the traceback that are neither plygraph's nor Python's machinery for running a file."""
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not f"{frame.f_globals.get('__name__')}.".startswith(("plygraph.", "runpy.", "contextlib.", "importlib."))
    ]
    # The first is the user's own, even where the rest are a library's.
    shown = [*frames[:1], *frames[1:][1 - _FRAMES :]]
    return [lines for lines, _ in itertools.groupby(traceback.StackSummary.extract(iter(shown)).format())]


def raised(where: str, error: BaseException) -> RulesError:
    """`where` is such as "nim: moves failed on the position (1, 2)"."""
    lines = [*_own_lines(error), *traceback.format_exception_only(error)]
    return RulesError(f"{where}:\n{''.join(lines).rstrip()}")


@contextlib.contextmanager
def users_code(where: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise raised(where, error) from None
