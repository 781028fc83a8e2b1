"""Exact chances in a match between two players, each of whom picks evenly among some of the legal moves."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import numpy as np

from plygraph.analysis.ply_moves import PlyMoves, chances, every_move
from plygraph.analysis.strategies import RULES
from plygraph.game.outcomes import OUTCOMES, SIGNS
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.symmetry import group_of
from plygraph.runtime.arrays import Array
from plygraph.tables.source import Source
from plygraph.tables.view import View, view_of
from plygraph.text.errors import VariantError, quote
from plygraph.variant.values import choose

Player = str | Callable[[str], Any]
Chooser = Callable[[Position], list[int]]


def _perfect(moves: PlyMoves) -> Array:
    """The quickest wins, any draw, or the slowest losses."""
    view, target = moves.view, moves.links.target
    merit = view.values(moves.layer + 1)[target].astype(np.int64) * SIGNS[moves.mover]
    lengths = view.column(moves.layer + 1, "plies_to_end")[target]
    return moves.highest(merit * (len(view.sizes) - lengths))


def _lookahead(moves: PlyMoves) -> Array:
    view, after = moves.view, PlyMoves(moves.view, moves.layer + 1)
    exposed = np.zeros(view.sizes[after.layer], bool)
    if after.mover != moves.mover and after.layer < view.layers[-1]:
        exposed[after.links.source[after.results > 0]] = True
    return moves.highest(np.where(moves.results == 0, -1 * exposed[moves.links.target], moves.results))


# Those who treat symmetric moves alike, so that a match between two of them is played on the graph's states.
NAMED: dict[str, Callable[[PlyMoves], Array]] = {
    "random": every_move,
    "perfect": _perfect,
    "lookahead": _lookahead,
    **{name: partial(PlyMoves.top, rule=rule, win_or_block=False) for name, rule in RULES.items()},
}


def _checked(game: Game, side: str, player: Player) -> Player:
    if callable(player):
        return player
    if not isinstance(player, str):
        raise VariantError(f"{side}: {quote(player)} is not a player. Give a function, or one of: {', '.join(NAMED)}.")
    name = choose(player, NAMED, "player")
    if name in RULES and game.marks != "own":
        raise VariantError(f"{side}: '{name}' reads the mover's own marks, and in {game.name} there are none.")
    return name


def _by_function(game: Game, side: str, function: Callable[[str], Any]) -> Chooser:
    spellings = {name: [move] for move, name in enumerate(game.move_names)}
    spellings |= {name: list(game.moves_on(cell)) for cell, name in enumerate(game.names)}

    def chosen(position: Position) -> list[int]:
        board, legal = game.spell(position), game.legal(position)
        answer = function(board)
        names = [*answer] if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]
        if not names or answer is None:
            raise VariantError(f"{side}: on the board {board}, the function picked no cell.")
        for name in map(str, names):
            if name not in spellings or spellings[name][0] not in legal:
                allowed = ", ".join(game.move_names[move] for move in legal)
                raise VariantError(
                    f"{side}: on the board {board}, the function picked {quote(name)}. The legal moves are {allowed}."
                )
        return sorted({move for name in names for move in spellings[str(name)]})

    return chosen


def _by_name(view: View, ply: int, name: str) -> Chooser:
    """For the positions of one ply."""
    game, group, layer = view.game, group_of(view.game), ply - view.root.ply
    if name == "random":
        return game.legal
    moves = PlyMoves(view, layer)
    flags, (above, below) = NAMED[name](moves), (view.column(each, "board") for each in (layer, layer + 1))
    steps = set(zip(above[moves.links.source[flags]], below[moves.links.target[flags]], strict=True))

    @cache
    def state(position: Position) -> str:
        return game.spell(group.canonical(position))

    return lambda position: [
        m for m in game.legal(position) if (state(position), state(game.after(position, m))) in steps
    ]


def _on_real_boards(view: View, players: dict[str, Player]) -> dict[str, float]:
    game, totals, reach = view.game, dict.fromkeys(OUTCOMES, 0.0), {view.root: 1.0}
    for ply in map(view.ply, view.layers):
        going = {}
        for position, chance in reach.items():
            if outcome := game.outcome(position):
                totals[outcome] += chance
            else:
                going[position] = chance
        if not going:
            break
        side, reach = game.mover(ply), defaultdict(float)
        player = players[side]
        chosen = _by_name(view, ply, player) if isinstance(player, str) else _by_function(game, side.lower(), player)
        for position, chance in going.items():
            moves = chosen(position)
            for move in moves:
                reach[game.after(position, move)] += chance / len(moves)
    return totals


def match(source: Source, x: Player, o: Player) -> dict[str, float]:
    players = {side: _checked(source.game, side.lower(), player) for side, player in (("X", x), ("O", o))}
    source.require_values()
    view = view_of(source)
    named = {side: NAMED[player] for side, player in players.items() if isinstance(player, str)}
    if len(named) == len(players):
        plies = (PlyMoves(view, layer) for layer in view.layers[:-1])
        totals = chances(view, plies, lambda moves: named[moves.mover](moves))
    else:
        totals = _on_real_boards(view, players)
    return {"p_x": totals["X"], "p_o": totals["O"], "p_draw": totals["draw"]}
