"""Rough counts, sizes and times, as people write and read them."""

import numbers

import humanfriendly

from plygraph.support.errors import VariantError, quote

_SECONDS_IN_A_YEAR = 365 * 24 * 3600
_LONG_COUNT = 1e12  # from here, a count is easier to read as a power of ten
_LONG_SIZE = 1e18  # from here, the units of size are ones that few people know
_SHORTEST_TIME = 2  # seconds; no estimate promises less


def _rounded(amount: float) -> float:
    """Returns the amount to two digits, which is all that an estimate is good for."""
    return float(f"{amount:.2g}")


def count_text(count: float) -> str:
    """Returns a rough count, such as "5,500" or "1.2 × 10^15"."""
    if count < _LONG_COUNT:
        return f"{_rounded(count):,.0f}"
    return f"{count:.1e}".replace("e+", " × 10^")


def size_text(size: float) -> str:
    """Returns a rough number of bytes, such as "1.2 GB"."""
    if size < _LONG_SIZE:
        return str(humanfriendly.format_size(round(_rounded(size))))
    return f"{count_text(size)} bytes"


def time_text(seconds: float) -> str:
    """Returns a rough time, such as "2 minutes and 30 seconds"."""
    years = seconds / _SECONDS_IN_A_YEAR
    if years >= 2:
        return f"{count_text(years)} years"
    rough_seconds = round(_rounded(max(seconds, _SHORTEST_TIME)))
    return str(humanfriendly.format_timespan(rough_seconds, max_units=2))


def _spelled(amount: object) -> str:
    """Returns the amount as text, with a digit before any point, as humanfriendly wants."""
    text = str(amount).strip()
    return f"0{text}" if text.startswith(".") else text


def read_size(size: str | float) -> int:
    """Returns the bytes that are meant by a number, or by a text such as 600MB or 2 GiB."""
    try:
        return int(humanfriendly.parse_size(_spelled(size)))
    except (humanfriendly.InvalidSize, OverflowError, ValueError):
        raise VariantError(f"max-memory: {quote(size)} is not a size. Write it as 600MB or 2GB.") from None


def read_seconds(time: str | float, name: str = "time-limit") -> float:
    """Returns the seconds that are meant by a number, or by a text such as 90s, 10min or 2h."""
    if isinstance(time, numbers.Real) and not isinstance(time, bool) and float(time) >= 0:
        return float(time)
    try:
        return float(humanfriendly.parse_timespan(_spelled(time)))
    except (humanfriendly.InvalidTimespan, OverflowError, ValueError):
        raise VariantError(f"{name}: {quote(time)} is not a time. Write it as 90s, 10min or 2h.") from None
