"""What was found of a heuristic, in sentences."""

import textwrap
from collections.abc import Mapping
from typing import Any

from plygraph.game.outcomes import opponent
from plygraph.report.terminal import table
from plygraph.text.phrases import count, listed

_WIDTH, _LISTED = 100, 20


def verdict(found: Mapping[str, Any]) -> str:
    value, exceptions = found["value"], len(found["exceptions"])
    players = [player for player in found["players"] if value != opponent(player)]
    if not players:
        return f"{found['players'][0]} loses against perfect play whatever the list, so any list counts as safe."
    who, keeps = listed(players, "or"), "never loses" if value == "draw" else "always wins"
    if found["safe"]:
        shortest = " No shorter list that begins in the same way is safe." if found["shortest"] else ""
        return f"It is safe: {who}, following it, {keeps}, whatever the opponent does.{shortest}"
    lost = "the draw" if value == "draw" else "the win"
    return (
        f"It is not safe: it allows {found['counterexample']}, whose last move gives up {lost}. With "
        f"{count(exceptions, 'exception')}, each of which covers its symmetric positions too, {who} {keeps}."
    )


def heuristic_text(title: str, found: Mapping[str, Any]) -> str:
    parts = [f"{title}: {' '.join(found['steps']) or 'no steps'}"]
    parts += [textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in (found["words"], verdict(found))]
    if exceptions := found["exceptions"]:
        rows = [["after", "play"], *([each["moves"] or "the start", each["play"]] for each in exceptions[:_LISTED])]
        more = f"\n… and {len(exceptions) - _LISTED:,} more, which --json lists." * (len(exceptions) > _LISTED)
        parts.append(table(rows, "<>") + more)
    return "\n\n".join(parts)
