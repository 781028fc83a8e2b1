"""The games that the checker models. It refuses all others, so a new kind of rule can't be overlooked."""

import dataclasses
import re
from collections.abc import Iterable

from plygraph.games.board_game import PlacingRules
from plygraph.proof.checker_rules import FlawError

# These keys only choose the cells and the lines, which may be any.
_BOARD_KEYS = {
    *("grid", "tiling", "rings", "graph", "lines", "cells", "coordinates", "k", "directions", "shapes", "wrap"),
    *("holes", "add_lines", "add_symmetric_lines", "remove_lines", "x_lines", "o_lines"),
    *("hexagons", "tiles", "joins", "x_joins", "o_joins"),
}
_RULE_KEYS = {"turns", "goal", "marks", "gravity", "banned_openings", "start", "depth"}
_KEYS_WITHOUT_EFFECT = {"name", "title", "description", "symmetry"}
# Any other field of a game, such as how its pieces move, must be None.
_FIELDS = {
    *("name", "title", "description", "keys", "board", "lines", "owners", "holes"),
    *("turns", "goal", "marks", "gravity", "banned", "start_marks", "depth", "symmetry"),
}
_TURNS = r"alternate|thue-morse|[XO]+|[XO]+\([XO]+\)"

# A goal is who wins by X's line, by O's line and on a full board, and whether lines are scored.
_NORMAL, _MISERE = ("X", "O", "draw", False), ("O", "X", "draw", False)
_MAKER_BREAKER, _AVOIDER_ENFORCER = ("X", None, "O", False), ("O", None, "X", False)
_MOST_LINES, _ORDER_AND_CHAOS = (None, None, "draw", True), ("X", "X", "O", False)
_O_MAKES = (None, "O", "draw", False)
_GOALS_BY_MARKS: dict[str, set[tuple[object, ...]]] = {
    "own": {_NORMAL, _MISERE, _MAKER_BREAKER, _AVOIDER_ENFORCER, _MOST_LINES, _O_MAKES, _ORDER_AND_CHAOS},
    "shared": {_NORMAL, _MISERE},
    "either": {_NORMAL, _MISERE, _ORDER_AND_CHAOS},
}


def _not_modelled(what: str) -> FlawError:
    """Returns the error for a rule that the checker does not know."""
    return FlawError(f"Its game has {what}, which the checker does not model")


def check_keys(keys: Iterable[str]) -> None:
    """Raises FlawError unless the checker models each of a variant's keys."""
    for key in keys:
        if key not in _BOARD_KEYS | _RULE_KEYS | _KEYS_WITHOUT_EFFECT:
            raise _not_modelled(f"the key {key!r}")


def check_game(game: PlacingRules) -> None:
    """Raises FlawError unless the checker models the game's keys, and the rules that were made of them."""
    check_keys(game.keys)
    for field in dataclasses.fields(game):
        if field.name not in _FIELDS and getattr(game, field.name) is not None:
            raise _not_modelled(field.name)
    if not re.fullmatch(_TURNS, game.turns):
        raise _not_modelled(f"'turns: {game.turns}'")
    goal = dataclasses.asdict(game.goal)
    meaning = tuple(value for field, value in goal.items() if field not in ("name", "phrase"))
    if meaning not in _GOALS_BY_MARKS.get(game.marks, ()):
        raise _not_modelled(f"'goal: {game.goal.name}' with 'marks: {game.marks}'")
