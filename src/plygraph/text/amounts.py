"""Rough counts, sizes and times, as people write and read them."""

import numbers

import humanfriendly

from plygraph.text.errors import VariantError, quote


def _rounded(amount: float) -> float:
    """To two digits, which is all that an estimate is good for."""
    return float(f"{amount:.2g}")


def count_text(count: float) -> str:
    return f"{_rounded(count):,.0f}" if count < 1e12 else f"{count:.1e}".replace("e+", " × 10^")


def size_text(size: float) -> str:
    return str(humanfriendly.format_size(round(_rounded(size)))) if size < 1e18 else f"{count_text(size)} bytes"


def time_text(seconds: float) -> str:
    years = seconds / (365 * 24 * 3600)
    if years >= 2:
        return f"{count_text(years)} years"
    return str(humanfriendly.format_timespan(round(_rounded(max(seconds, 2))), max_units=2))


def _spelled(amount: object) -> str:
    """With a digit before the point, as humanfriendly wants."""
    text = str(amount).strip()
    return f"0{text}" if text.startswith(".") else text


def read_size(size: str | float) -> int:
    """Bytes, from a number or a text such as 600MB or 2 GiB."""
    try:
        return int(humanfriendly.parse_size(_spelled(size)))
    except (humanfriendly.InvalidSize, OverflowError, ValueError):
        raise VariantError(f"max-memory: {quote(size)} is not a size. Write it as 600MB or 2GB.") from None


def read_seconds(time: str | float, name: str = "time-limit") -> float:
    """From a number of seconds, or a text such as 90s, 10min or 2h."""
    if isinstance(time, numbers.Real) and not isinstance(time, bool) and float(time) >= 0:
        return float(time)
    try:
        return float(humanfriendly.parse_timespan(_spelled(time)))
    except (humanfriendly.InvalidTimespan, OverflowError, ValueError):
        raise VariantError(f"{name}: {quote(time)} is not a time. Write it as 90s, 10min or 2h.") from None
