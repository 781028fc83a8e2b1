"""What was found of a heuristic, in sentences."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from plygraph.games.outcomes import opponent
from plygraph.report.terminal import table
from plygraph.support.phrases import count

_WIDTH = 100  # characters
_LISTED = 20  # exceptions
_SEARCHED = {  # by whether the list meets its aim, and whether the search finished
    (True, True): " No shorter list that begins in the same way is {aim}.",
    (True, False): " The search was stopped before it had tried every shorter list.",
    (False, True): " No list that begins in the same way and adds up to {added} steps is {aim}.",
    (False, False): " The search was stopped before it had tried every list, so there may be a {aim} one.",
}
_ADDED = {"safe": "four", "perfect": "five"}
_PERFECT_PLAY = "never loses a draw and never lets a win go"


def _who(players: Sequence[str]) -> str:
    return players[0] if len(players) == 1 else "either player"


def _searched(found: Mapping[str, Any]) -> str:
    """Says what the search shows besides the list, unless there was none, or no list could have been shorter."""
    aim = found["aim"]
    if found["finished"] is None or (found[aim] and set(found["steps"]) <= {"win", "block", "survive"}):
        return ""
    return _SEARCHED[found[aim], found["finished"]].format(aim=aim, added=_ADDED[aim])


def _with_exceptions(found: Mapping[str, Any]) -> str:
    return f"With {count(len(found['exceptions']), 'exception')}, counting symmetric positions as one"


def _perfection(found: Mapping[str, Any]) -> str:
    who = _who(found["players"])
    if found["perfect"]:
        return f"It is perfect: {who}, following it, {_PERFECT_PLAY}, whatever the opponent does."
    return (
        f"It is {'safe, but ' if found['safe'] else ''}not perfect: it allows {found['counterexample']}, whose last "
        f"move changes the value. {_with_exceptions(found)}, {who} {_PERFECT_PLAY}."
    )


def _safety(found: Mapping[str, Any]) -> str:
    value = found["value"]
    who = _who([player for player in found["players"] if value != opponent(player)])
    keeps = "never loses" if value == "draw" else "always wins"
    if not found["safe"]:
        lost = "the draw" if value == "draw" else "the win"
        return (
            f"It is not safe: it allows {found['counterexample']}, whose last move gives up {lost}. "
            f"{_with_exceptions(found)}, {who} {keeps}."
        )
    sentences = f"It is safe: {who}, following it, {keeps}, whatever the opponent does."
    if found["perfect"]:
        return f"{sentences} It is perfect too: it {_PERFECT_PLAY}."
    if value == "draw":
        return f"{sentences} That does not mean that it wins whenever the opponent blunders."
    return sentences


def verdict(found: Mapping[str, Any]) -> str:
    """Says whether a list of steps meets its aim, and what the search for one shows besides."""
    if found["aim"] == "perfect":
        return _perfection(found) + _searched(found)
    if found["players"] == [opponent(found["value"])] and found["value"] != "draw":
        return f"{found['players'][0]} loses against perfect play whatever the list, so any list counts as safe."
    return _safety(found) + _searched(found)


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
