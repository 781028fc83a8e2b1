"""What was found of a heuristic, in sentences."""

import textwrap
from collections.abc import Mapping
from typing import Any

from plygraph.games.outcomes import opponent
from plygraph.report.terminal import table
from plygraph.support.phrases import count

_WIDTH = 100  # characters
_LISTED = 20  # exceptions
_SEARCHED = {  # by whether the list is safe, and whether the search finished
    (True, True): " No shorter list that begins in the same way is safe.",
    (True, False): " The search was stopped before it had tried every shorter list.",
    (False, True): " No list that begins in the same way and adds up to four steps is safe.",
    (False, False): " The search was stopped before it had tried every list, so there may be a safe one.",
}


def verdict(found: Mapping[str, Any]) -> str:
    """Says whether a list of steps is safe, and what the search for one shows besides."""
    value, exceptions = found["value"], len(found["exceptions"])
    players = [player for player in found["players"] if value != opponent(player)]
    if not players:
        return f"{found['players'][0]} loses against perfect play whatever the list, so any list counts as safe."
    who = players[0] if len(players) == 1 else "either player"
    keeps = "never loses" if value == "draw" else "always wins"
    searched = _SEARCHED[found["safe"], found["finished"]] if found["finished"] is not None else ""
    if found["safe"]:
        sentences = f"It is safe: {who}, following it, {keeps}, whatever the opponent does."
        if value == "draw":
            sentences += " That does not mean that it wins whenever the opponent blunders."
        if set(found["steps"]) - {"win", "block", "survive"}:
            sentences += searched
        return sentences
    lost = "the draw" if value == "draw" else "the win"
    return (
        f"It is not safe: it allows {found['counterexample']}, whose last move gives up {lost}. With "
        f"{count(exceptions, 'exception')}, counting symmetric positions as one, {who} {keeps}.{searched}"
    )


def heuristic_text(title: str, found: Mapping[str, Any]) -> str:
    """Returns what 'plygraph heuristic' prints."""
    parts = [f"{title}: {' '.join(found['steps']) or 'no steps'}"]
    parts += [textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in (found["words"], verdict(found))]
    if exceptions := found["exceptions"]:
        rows = [["after", "play"], *([each["moves"] or "the start", each["play"]] for each in exceptions[:_LISTED])]
        text = table(rows, "<>")
        if len(exceptions) > _LISTED:
            text += f"\n… and {len(exceptions) - _LISTED:,} more, which --json lists."
        parts.append(text)
    return "\n\n".join(parts)
