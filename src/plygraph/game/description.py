"""A game in words."""

from plygraph.game.masks import cells_of
from plygraph.game.position import Position
from plygraph.game.rules import BoardGame
from plygraph.text.phrases import count, listed

WAYS_OF_MOVING = {
    "lines": "moves one to the next cell along a line",
    "drawn": "moves one to the next cell along a line, even one that no longer counts",
    "sides": "moves one across a side",
    "touching": "moves one across a side or a corner",
    "anywhere": "moves one to any empty cell",
    "oldest": "loses the oldest with each new one",
    "paths": "moves one along a path",
}


def marks(game: BoardGame, position: Position) -> str:
    """A position's marks, X's first. Where they are nobody's own, they are not written as moves."""
    if game.marks != "own":
        cells = {letter: [game.names[cell] for cell in cells_of(position.marks(letter))] for letter in "XO"}
        return " and ".join(f"{letter} on {', '.join(names)}" for letter, names in cells.items() if names)
    return " ".join(
        player + game.names[cell] for player, own in zip("XO", position, strict=True) for cell in cells_of(own)
    )


def start(game: BoardGame) -> str:
    return (
        f"{game.keys['start']}, oldest first"
        if game.movement and game.movement.ordered
        else marks(game, game.start_marks)
    )


def _turn_order(game: BoardGame) -> str:
    """The first eight movers, or the whole of a longer pattern."""
    shown = 8 if game.turns == "thue-morse" else max(8, len(game.turns.strip(")").replace("(", "")))
    return "".join(game.mover_at(ply) for ply in range(shown))


def owners(game: BoardGame) -> str:
    """How many lines count for whom, unless they all count for both."""
    owned = [f"{game.owners.count(player):,} for {player} alone" for player in "XO" if player in game.owners]
    both = [f"{game.owners.count('XO'):,} for both"] * ("XO" in game.owners)
    return listed([*owned, *both]) if owned else ""


def rules(game: BoardGame) -> str:
    """The board's size and each rule that differs from tic-tac-toe's, as one sentence."""
    size = f"{count(game.playable.bit_count(), 'cell')}, {count(len(game.lines), 'line') if game.lines else 'no lines'}"
    lengths = set(map(len, game.lines))
    clauses = [f"{size} of {min(lengths)}" if len(lengths) == 1 else size]
    if owned := owners(game):
        clauses[0] += f" ({owned})"
    if game.marks != "own":
        clauses.append("both players place X" if game.marks == "shared" else "the mover places X or O")
    if game.goal.phrase:
        clauses.append(game.goal.phrase)
    if game.turns not in ("alternate", "XO"):
        clauses.append(f"turns go {_turn_order(game)}…")
    if game.gravity:
        clauses.append("marks fall down their column")
    if game.movement:
        clauses.append(
            f"each player places {count(game.movement.pieces, 'piece')}, and then {WAYS_OF_MOVING[game.movement.way]}"
        )
    if game.movement and game.movement.follows_paths:
        clauses.append("a player who can't move loses")
    if game.first_ply:
        clauses.append(f"play starts from {start(game)}")
    elif game.banned:
        banned = listed([game.names[cell] for cell in cells_of(game.banned)], "or")
        clauses.append(f"{game.mover_at(0)} may not open at {banned}")
    sentence = "; ".join(clauses)
    return sentence if sentence.endswith("…") else f"{sentence}."
