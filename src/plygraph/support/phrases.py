"""The words in which numbers and results are shown, in the terminal, on figures and on pages."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

# The four tie fractions, by the end of their key: what each one counts.
TIE_FRACTIONS = {
    "endings": "endings (final states)",
    "positions": "final positions",
    "games": "all possible games",
    "random": "games of random play",
}
FURTHER_HEADINGS = {"grundy": "nim-value", "score": "score"}  # of the columns that only some games have
_SYMMETRIES = {"none": "no symmetry", "subgroup": "a symmetry subgroup", "canonical": "the rules' own symmetry"}


def count(number: int, noun: str) -> str:
    """Returns a text such as "1 cell" or "1,024 cells"."""
    plural = "plies" if noun == "ply" else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def percent(share: float) -> str:
    """Returns a share to a tenth of a percent, but never rounded to none or all."""
    if share in (0, 1):
        return f"{share:.0%}"
    if share < 0.0005:
        return "<0.1%"
    if share >= 0.9995:
        return ">99.9%"
    return f"{share:.1%}"


def measure_text(value: object, missing: str = "-") -> str:
    """Returns a measure as a table shows it."""
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) <= 1 else f"{value:,.2f}"
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    if value is None:
        return missing
    return f"{value:,}" if type(value) is int else str(value)  # a bool is not shown as a number


def listed(words: Sequence[str], last: str = "and") -> str:
    """Returns a text such as "a, b and c"."""
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def result(value: str) -> str:
    return "draw" if value == "draw" else f"{value} wins"


def signed(score: float, digits: int = 12) -> str:
    """Returns a score such as "+2", "0" or "−0.5". One that is not whole has up to so many `digits`."""
    text = f"{int(score):+,}" if score == int(score) else f"{score:+,.{digits}g}"
    return text.replace("-", "−") if score else "0"


def further_text(column: str, number: float) -> str:
    """Returns a nim-value or a score, as a table shows it."""
    return signed(number) if column == "score" else f"{number:,}"


def symmetry_kind(kind: str) -> str:
    return _SYMMETRIES.get(kind, f"{kind} symmetry")


def symmetry(summary: Mapping[str, Any]) -> str:
    """Returns the words for the symmetry under which a graph's states were counted."""
    kind = summary["symmetry"]
    if kind not in ("none", "canonical"):
        return f"{symmetry_kind(kind)} of order {summary['symmetry_order']:,}"
    if not is_sampled(summary):
        return symmetry_kind(kind)
    if kind == "none":
        return "no symmetry but the positions' own ==, which was only sampled"
    return f"{symmetry_kind(kind)}, which was only sampled"


def is_sampled(summary: Mapping[str, Any]) -> bool:
    """Returns whether the positions that a game's own rules merge were compared only in a sample."""
    check = summary.get("merge_check")  # a graph that was stored without it had only a sample compared
    return check == "sampled" or (check is None and summary.get("symmetry") == "canonical")


def size(summary: Mapping[str, Any]) -> str:
    """Returns a text such as "765 states and 2,096 edges under geometric symmetry of order 8"."""
    return f"{count(summary['states'], 'state')} and {count(summary['edges'], 'edge')} under {symmetry(summary)}"


@lru_cache(maxsize=1 << 14)
def in_reading_order(name: str) -> tuple[list[Any], str]:
    """Returns a key for sorting, under which "a2" comes before "a10"."""
    parts = re.split(r"([0-9]+)", name)
    return [(len(part), part) if place % 2 else part for place, part in enumerate(parts)], name
