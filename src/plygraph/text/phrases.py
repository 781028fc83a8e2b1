"""The words in which numbers and results are shown, in the terminal, on figures and on pages."""

from collections.abc import Mapping, Sequence
from typing import Any

# The four tie fractions, by the end of their key: what each one counts.
TIE_FRACTIONS = {
    "endings": "endings (final states)",
    "positions": "final positions",
    "games": "all possible games",
    "random": "games of random play",
}
_SYMMETRIES = {"none": "no symmetry", "subgroup": "a symmetry subgroup", "canonical": "the rules' own symmetry"}


def count(number: int, noun: str) -> str:
    plural = "plies" if noun == "ply" else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def percent(share: float) -> str:
    """To a tenth of a percent, but never rounded to none or all."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{share:.1%}"


def measure_text(value: object, missing: str = "-") -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) <= 1 else f"{value:,.2f}"
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return missing if value is None else f"{value:,}" if type(value) is int else str(value)


def listed(words: Sequence[str], last: str = "and") -> str:
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def result(value: str) -> str:
    return "draw" if value == "draw" else f"{value} wins"


def symmetry_kind(kind: str) -> str:
    return _SYMMETRIES.get(kind, f"{kind} symmetry")


def symmetry(summary: Mapping[str, Any]) -> str:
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
    return f"{count(summary['states'], 'state')} and {count(summary['edges'], 'edge')} under {symmetry(summary)}"
