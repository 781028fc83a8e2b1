"""The errors and warnings that users see."""

import difflib
import numbers
import warnings
from collections.abc import Iterable

_LONGEST_QUOTE = 60
_LONGEST_COMPARED = 100  # characters of a misspelt word, as difflib's time grows with the square of its length


class VariantError(ValueError):
    """Bad input, or a request that plygraph refuses. The message gives the cause, and then how to mend it.

    The two are passed separately where a caller may want to keep the `cause` and offer other advice.
    """

    def __init__(self, cause: str, mend: str = "") -> None:
        super().__init__(f"{cause} {mend}" if mend else cause)
        self.cause = cause


class TooLargeError(VariantError):
    """The request is valid but would not fit."""


class NotApplicableError(VariantError):
    """A figure or table has no meaning for this variant. The workflow skips it with a warning."""


class NoLinesError(VariantError):
    """A board has no lines, so it is no game."""


class OutOfTimeError(VariantError):
    """A search reached its time limit. The message says what is known."""


class FailedProofError(VariantError):
    """A proof does not show what it claims. The message names the position."""


class PlygraphWarning(UserWarning):
    """A result is right, but may not be what was asked for."""


def warn(message: str) -> None:
    warnings.warn(message, PlygraphWarning, stacklevel=3)


def suggest(word: str, choices: Iterable[str]) -> str:
    """Returns a sentence that offers the nearest choice, or lists them all when none is near."""
    options = list(choices)
    near = difflib.get_close_matches(word[:_LONGEST_COMPARED].lower(), options, n=1)
    return f"Did you mean '{near[0]}'?" if near else f"Choose from: {', '.join(options)}."


def quote(value: object) -> str:
    """Returns a user's value as it appears in a message: quoted, on one line, and short."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - len("...")] + "..."


def check_count(name: str, value: object, least: int) -> None:
    """Raises VariantError unless an argument is None, or a whole number of at least `least`."""
    if value is not None and not (isinstance(value, numbers.Integral) and int(value) >= least):
        raise VariantError(f"{name}: {quote(value)} is not a whole number of {least} or more.")
