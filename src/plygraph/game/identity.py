"""What tells one game from another."""

import hashlib
import json
from dataclasses import astuple
from typing import Any

from plygraph.game.rules import BoardGame


def keys_of(game: BoardGame) -> dict[str, Any]:
    """Returns the JSON values from which `from_keys` makes the same game."""
    keys = {"name": game.name}
    if game.title != game.name:
        keys["title"] = game.title
    return {**keys, **game.keys}


def keys_to_store(game: BoardGame) -> dict[str, Any]:
    """Returns the game's keys with its description. From these, `from_stored` makes the same game."""
    keys = keys_of(game)
    if game.description:
        keys["description"] = game.description
    return keys


def digest_of(game: BoardGame) -> str:
    """Returns ahash of all that play depends on. Two games with one digest differ at most in their words."""
    rules = [game.holes, game.turns, astuple(game.goal), game.stacks, game.banned, game.start_marks, game.depth]
    content = [game.keys, game.names, sorted(game.line_masks), game.symmetry, *rules]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def same_play(one: BoardGame, other: BoardGame) -> bool:
    """Returns whether the two have the same cells, moves and outcomes, however they were written and reduced."""

    def play(game: BoardGame) -> list[Any]:
        lines = [sorted(game.lines_of(letter)) for letter in "XO"]
        movers = [game.mover_at(ply) for ply in range(len(game.names))]
        rules = [game.goal, game.marks, game.stacks, game.banned, game.start_marks, game.depth, game.movement]
        return [game.names, lines, movers, *rules]

    return play(one) == play(other)
