"""A game in words, and as the keys that make it again."""

from typing import Any

from plygraph.game.masks import cells_of
from plygraph.game.rules import Game
from plygraph.text.phrases import count, listed


def marks(game: Game) -> str:
    """The start, as moves."""
    return " ".join(
        player + game.names[cell] for player, own in zip("XO", game.start, strict=True) for cell in cells_of(own)
    )


def rules(game: Game) -> str:
    """The board's size and each rule that differs from tic-tac-toe's, as one sentence."""
    turns = "".join(game.mover(ply) for ply in range(8))
    banned = listed([game.names[cell] for cell in cells_of(game.banned)], "or")
    lengths = set(map(len, game.lines))
    length = f" of {min(lengths)}" * (len(lengths) == 1)
    clauses = [
        f"{count(game.playable.bit_count(), 'cell')}, {count(len(game.lines), 'line')}{length}",
        {"misere": "a line loses", "maker-breaker": "X wins by a line, O by preventing one"}.get(game.goal),
        game.turns not in ("alternate", "XO") and f"turns go {max(turns, game.turns * game.turns.isupper(), key=len)}…",
        game.gravity and "marks fall down their column",
        banned and not game.start.ply and f"{game.mover(0)} may not open at {banned}",
        game.start.ply and f"play starts from {marks(game)}",
    ]
    sentence = "; ".join(clause for clause in clauses if clause)
    return sentence if sentence.endswith("…") else f"{sentence}."


def keys_of(game: Game) -> dict[str, Any]:
    """The JSON values from which `from_keys` makes the same game."""
    return {"name": game.name, **({} if game.title == game.name else {"title": game.title}), **game.keys}
