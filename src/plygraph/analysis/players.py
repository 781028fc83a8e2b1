"""Exact chances in a match between two players, each of whom picks evenly among some of the legal moves."""

import math
import numbers
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from plygraph.analysis.heuristics.scores import Boards
from plygraph.analysis.heuristics.steps import STEPS, Step, read_steps
from plygraph.analysis.ply_moves import PlyMoves, chances, every_move
from plygraph.analysis.scoring_rules import RULES
from plygraph.game.notation import known_name
from plygraph.game.outcomes import OUTCOMES, SIGNS
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules, with_placing
from plygraph.game.symmetry import group_of
from plygraph.runtime.arrays import Array
from plygraph.tables.needs import Need, require
from plygraph.tables.source import Source
from plygraph.tables.view import View, view_of
from plygraph.text.errors import VariantError, quote
from plygraph.variant.values import choose

M = TypeVar("M", int, str)  # a move, by number or by name
Player = str | Callable[[str], Any] | Sequence[Any]  # the last is a heuristic
Checked = str | Callable[[str], Any] | list[Step]
Chooser = Callable[[Position], dict[int, float]]  # gives the moves that may be picked, with their weights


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
}


def _checked(source: Source, side: str, player: Player) -> Checked:
    if callable(player):
        return player
    if isinstance(player, str) and len(player.replace(",", " ").split()) < 2:
        player = choose(player, [*NAMED, *STEPS], "player")
        if player in NAMED:
            return player
    if not isinstance(player, str | list | tuple):
        names = ", ".join([*NAMED, *RULES])
        raise VariantError(
            f"{side}: {quote(player)} is not a player. Give a function, a list of steps, or one of: {names}."
        )
    require(source, f"'{player}'" if isinstance(player, str) else "a list of steps", Need.PLACEMENT)
    return read_steps(with_placing(source.game), player)


def _on_states(player: Checked) -> Callable[[PlyMoves], Array] | None:
    """None for a player who may tell symmetric positions apart."""
    if isinstance(player, list):
        return partial(PlyMoves.picks, steps=player) if all(step.is_symmetric for step in player) else None
    return NAMED[player] if isinstance(player, str) else None


def _by_steps(game: PlacingRules, steps: list[Step], positions: Sequence[Position]) -> Chooser:
    """For these positions, which are of one ply."""
    boards = Boards(game, game.mover_at(positions[0].ply), *np.array(positions, np.uint64).T)
    rows = dict(
        zip(positions, np.stack([step.of(boards) for step in steps or [STEPS["survive"]]], axis=2), strict=True)
    )

    def chosen(position: Position) -> dict[int, float]:
        scores = {cell: rows[position][cell].tolist()[: len(steps)] for cell in game.legal(position)}
        return {cell: 1 for cell in scores if scores[cell] == max(scores.values())}

    return chosen


def _weights(answer: Any) -> dict[str, Any]:
    """By name, from what a function returned: a name, several, or a dict or a Series of weights."""
    if isinstance(answer, pd.Series):
        names_as_numbers = pd.api.types.is_integer_dtype(answer) and pd.api.types.is_integer_dtype(answer.index)
        answer = answer.to_dict() if pd.api.types.is_numeric_dtype(answer) and not names_as_numbers else answer.tolist()
    if isinstance(answer, Mapping):
        return {str(name): weight for name, weight in answer.items()}
    several = isinstance(answer, Iterable) and not isinstance(answer, str)
    return dict.fromkeys(map(str, answer if several else [] if answer is None else [answer]), 1)


def _is_array_of_weights(answer: Any, lengths: Collection[int]) -> bool:
    """Tells whether what names no legal moves reads as weights: fractions, flags, or a number for each cell or move."""
    if not isinstance(answer, np.ndarray | pd.Series | list | tuple):
        return False
    if isinstance(answer, pd.Series) and not answer.index.equals(pd.RangeIndex(len(answer))):
        return False
    entries = np.array(answer, object).ravel().tolist()
    if not all(isinstance(entry, numbers.Real | np.bool_) for entry in entries):
        return False
    is_weight = (isinstance(entry, bool | np.bool_) or not float(entry).is_integer() for entry in entries)
    return (len(entries) > 1 and len(entries) in lengths) or any(is_weight)


def _picks(side: str, function: Callable[[str], Any], board: str, legal: Mapping[str, list[M]]) -> dict[M, float]:
    """`legal` has the moves that each name stands for."""
    picked, fault = dict[M, float](), f"{side}: on the board {board}, the function"
    answer = function(board)
    for given, weight in _weights(answer).items():
        name = known_name(legal, given)
        if not (isinstance(weight, numbers.Real | np.bool_) and 0 <= float(weight) < math.inf):
            raise VariantError(f"{fault} gave {name} the weight {quote(weight)}. A weight is a number, 0 or more.")
        if weight and name not in legal:
            allowed = ", ".join(name for name, moves in legal.items() if len(moves) == 1)
            if _is_array_of_weights(answer, (len(board), len(legal))):
                raise VariantError(
                    f"{fault} returned what looks like an array of weights, which doesn't say whose each weight is. "
                    f"Return a dict from moves to weights, or a list of moves. The legal moves are {allowed}."
                )
            raise VariantError(f"{fault} picked {quote(name)}. The legal moves are {allowed}.")
        if weight:
            picked |= dict.fromkeys(legal[name], float(weight))
    if not picked:
        raise VariantError(f"{fault} picked no move.")
    return dict(sorted(picked.items()))


def _by_function(game: PlacingRules, side: str, function: Callable[[str], Any]) -> Chooser:
    def chosen(position: Position) -> dict[int, float]:
        moves = game.legal(position)
        legal = {game.move_names[move]: [move] for move in moves}
        legal |= {game.names[cell]: list(game.moves_on(cell)) for cell in map(game.cell_of, moves)}
        return _picks(side, function, game.spell(position), legal)

    return chosen


def _by_name(view: View, ply: int, name: str) -> Chooser:
    """For the positions of one ply."""
    game, group, layer = with_placing(view.source.game), group_of(with_placing(view.source.game)), ply - view.top
    if name == "random":
        return lambda position: dict.fromkeys(game.legal(position), 1)
    moves = PlyMoves(view, layer)
    flags, (above, below) = NAMED[name](moves), (view.column(each, "board") for each in (layer, layer + 1))
    steps = set(zip(above[moves.links.source[flags]], below[moves.links.target[flags]], strict=True))

    @cache
    def state(position: Position) -> str:
        return game.spell(group.canonical(position))

    return lambda position: {
        move: 1 for move in game.legal(position) if (state(position), state(game.after(position, move))) in steps
    }


def _on_real_boards(view: View, players: dict[str, Checked]) -> dict[str, float]:
    game, totals, reach = with_placing(view.source.game), dict.fromkeys(OUTCOMES, 0.0), {view.root: 1.0}
    for ply in map(view.ply, view.layers):
        going = {}
        for position, chance in reach.items():
            if outcome := game.outcome(position):
                totals[outcome] += chance
            else:
                going[position] = chance
        if not going:
            break
        side, reach = game.mover_at(ply), defaultdict(float)
        player = players[side]
        if isinstance(player, list):
            chosen = _by_steps(game, player, list(going))
        else:
            chosen = (
                _by_name(view, ply, player) if isinstance(player, str) else _by_function(game, side.lower(), player)
            )
        for position, chance in going.items():
            weights = chosen(position)
            total = sum(weights.values())
            for move, weight in weights.items():
                reach[game.after(position, move)] += chance * weight / total
    return totals


def _with_cycles(view: View, players: dict[str, Checked]) -> dict[str, float]:
    from plygraph.analysis.long_matches import long_match

    game = view.game

    def weights(side: str, function: Any, position: Any) -> dict[str, float]:
        legal = {move: [move] for move in game.moves(position)}
        return _picks(side.lower(), function, game.spell(position), legal)

    return long_match(
        view, {side: p if isinstance(p, str) else partial(weights, side, p) for side, p in players.items()}
    )


def match(source: Source, x: Player, o: Player) -> dict[str, float]:
    require(source, "a match", Need.VALUES)
    players = {side: _checked(source, side.lower(), player) for side, player in (("X", x), ("O", o))}
    view = view_of(source)
    if not source.game.only_places:
        return _with_cycles(view, players)
    named = {side: picks for side, player in players.items() if (picks := _on_states(player))}
    if len(named) == len(players):
        plies = (PlyMoves(view, layer) for layer in view.layers[:-1])
        totals = chances(view, plies, lambda moves: named[moves.mover](moves))
    else:
        totals = _on_real_boards(view, players)
    return {"p_x": totals["X"], "p_o": totals["O"], "p_draw": totals["draw"]}
