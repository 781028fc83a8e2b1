"""Rough counts, sizes and times, as people write and read them."""

import math
import numbers
import re

from plygraph.text.errors import VariantError, quote


def count_text(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}" if count < 1e12 else f"{count:.1e}".replace("e+", " × 10^")


def size_text(size: float) -> str:
    power = int(math.log10(max(size, 1))) // 3
    if power > 5:
        return f"{count_text(size)} bytes"
    amount, unit = size / 1000**power, ("B", "kB", "MB", "GB", "TB", "PB")[power]
    return f"{amount:.1f} {unit}" if amount < 10 else f"{count_text(amount)} {unit}"


def time_text(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{count_text(seconds / length)} {unit}"
    return f"{max(seconds, 2):.0f} seconds"


def read_size(size: str | float) -> int:
    """Bytes, from a number or a text such as 600MB or 2 GiB."""
    match = re.fullmatch(r"(\d+\.?\d*|\.\d+)\s*(?:([kmgt])(i?))?b?", str(size).strip().lower())
    if not match or len(match[1]) > 20:
        raise VariantError(f"max-memory: {quote(size)} is not a size. Write it as 600MB or 2GB.")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** " kmgt".index(match[2] or " "))


def read_seconds(time: str | float, name: str = "time-limit") -> float:
    """From a number of seconds, or a text such as 90s, 10min or 2h."""
    if isinstance(time, numbers.Real) and not isinstance(time, bool) and float(time) >= 0:
        return float(time)
    match = re.fullmatch(
        r"(\d+\.?\d*|\.\d+)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hours?)?", str(time).strip().lower()
    )
    if not match:
        raise VariantError(f"{name}: {quote(time)} is not a time. Write it as 90s, 10min or 2h.")
    return float(match[1]) * {"s": 1, "m": 60, "h": 3_600}[(match[2] or "s")[0]]
