"""Exact chances in a match between two players.

A player is a weight on each edge of a graph. If both treat symmetric positions alike, that is the graph of states.
Otherwise it is the graph of the real positions that their picks reach, which is listed here.
"""

import itertools
import math
import numbers
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from plygraph.analysis.adversary import best_reply
from plygraph.analysis.heuristics.scores import Boards
from plygraph.analysis.heuristics.steps import STEPS, Step, read_steps
from plygraph.analysis.named_players import NAMED, by_mover
from plygraph.analysis.ply_moves import weights_of_steps
from plygraph.analysis.scoring_rules import RULES
from plygraph.games.board_game import PlacingRules, with_placing
from plygraph.games.game import Game
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.games.position import Position, known_name
from plygraph.games.variants.values import choose
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.graphs.view import View, view_of
from plygraph.graphs.whole_graph import read_solved
from plygraph.solvers.game_graph import CHANCE_STATES, GameGraph, outcome_chances
from plygraph.support.arrays import Array
from plygraph.support.errors import NotApplicableError, TooLargeError, VariantError, quote

Player = str | Callable[[str], Any] | Sequence[Any]  # the last is a heuristic
Checked = str | Callable[[str], Any] | list[Step]
# Given a position and its legal moves, a Chooser returns the weights of those that may be picked, by name.
Chooser = Callable[[Any, Mapping[str, Any]], Mapping[str, float]]


ADVERSARY = "adversary"


class _Play(NamedTuple):
    """The graph on which two players meet. An adversary's edges are all there, with weights that mean nothing."""

    graph: GameGraph
    weights: Array
    moves: Array  # for each edge, the moves among which its weight is shared
    written: Callable[[Sequence[int]], list[str]]  # gives the moves of the game that takes these edges


def match(source: Source, x: Player, o: Player) -> dict[str, Any]:
    """Returns the chance of each outcome and, if one player is the adversary, an example. Endless play is a draw."""
    require(source, "a match", Need.VALUES)
    players = {"X": _checked(source, "x", x), "O": _checked(source, "o", o)}
    adversaries = [side for side, player in players.items() if player == ADVERSARY]
    if len(adversaries) > 1:
        raise VariantError("an adversary answers a player whose moves are known, so only one side can be one.")
    if adversaries and source.summary["cyclic"]:
        raise NotApplicableError(f"an adversary needs every game to end, and in {source.name} play can go round.")
    players |= dict.fromkeys(adversaries, "random")  # so that all of its moves are listed
    view = view_of(source)
    if source.summary["cyclic"]:
        _check_size(source, sum(view.sizes), "states")
    on_a_graph = _on_states if all(map(_is_symmetric, players.values())) else _on_real_positions
    play = on_a_graph(view, players)
    if adversaries:
        found, edges = best_reply(play.graph, play.weights, play.moves, adversaries[0])
        return {**_by_key(found), "example": None if edges is None else " ".join(play.written(edges))}
    if (chances := outcome_chances(play.graph, play.weights)) is None:
        raise TooLargeError(f"this match of {source.name} lasts so long that its chances can't be found exactly.")
    return _by_key(chances)


def _by_key(chances: Mapping[str, float]) -> dict[str, float]:
    return {f"p_{outcome.lower()}": chance for outcome, chance in chances.items()}


def _checked(source: Source, side: str, player: Player) -> Checked:
    if callable(player):
        return player
    if isinstance(player, str) and len(player.replace(",", " ").split()) < 2:
        player = choose(player, [*NAMED, ADVERSARY, *STEPS], "player")
        if player in NAMED or player == ADVERSARY:
            return player
    if not isinstance(player, str | list | tuple):
        names = ", ".join([*NAMED, ADVERSARY, *RULES])
        raise VariantError(
            f"{side}: {quote(player)} is not a player. Give a function, a list of steps, or one of: {names}."
        )
    require(source, f"'{player}'" if isinstance(player, str) else "a list of steps", Need.PLACEMENT)
    return read_steps(with_placing(source.game), player) or "random"


def _check_size(source: Source, count: int, what: str) -> None:
    if count > CHANCE_STATES and not source.game.only_places:
        raise TooLargeError(f"{source.name} is too large for a match: the limit is {CHANCE_STATES:,} {what}.")


def _is_symmetric(player: Checked) -> bool:
    """Tells whether a player is known to treat symmetric positions alike."""
    if isinstance(player, list):
        return all(step.is_symmetric for step in player)
    return isinstance(player, str)


def _on_states(view: View, players: Mapping[str, Checked]) -> _Play:
    """Returns the graph of states. An edge's weight is the number of its moves that the player may pick."""
    weights = {  # these come first, so that the graph is not yet in memory while the moves are scored
        side: weights_of_steps(view, [steps], [side])[0] for side, steps in players.items() if isinstance(steps, list)
    }
    graph = read_solved(view.source)
    weights |= {side: NAMED[name](graph) for side, name in players.items() if isinstance(name, str)}

    def written(edges: Sequence[int]) -> list[str]:
        game, position, record = view.game, view.game.start, []
        for edge in edges:
            moves, player = game.moves(position), players[game.mover(position)]
            picks = (
                _by_steps(with_placing(game), player, [position])(position, moves)
                if isinstance(player, list)
                else moves
            )
            move = next(move for move in picks if view.source.find(moves[move]) == graph.target[edge])
            record.append(game.as_typed(position, move))
            position = moves[move]
        return record

    both = by_mover(graph, SIGNS["X"], weights["X"], weights["O"])
    return _Play(graph, both, both, written)


def _on_real_positions(view: View, players: Mapping[str, Checked]) -> _Play:
    """Returns the graph of the positions that the players' picks reach, with an edge for each pick."""
    game, named = view.game, _NamedOnPositions(view)

    def chooser(side: str, positions: Sequence[Any]) -> Chooser:
        player = players[side]
        if isinstance(player, list):
            return _by_steps(with_placing(game), player, positions)
        if isinstance(player, str):
            return named.chooser(player, positions)
        return _by_function(game, side.lower(), player)

    first, targets, weights = array("q", [0]), array("i"), array("d")
    movers, outcomes, codes = array("b"), array("b"), array("i")
    names = defaultdict[str, int](itertools.count().__next__)  # gives each new move the next code
    moves_of = partial(_Placements, with_placing(game)) if game.only_places else game.moves
    ids, next_ply, found = {game.start: 0}, deque([game.start]), 1
    while next_ply:
        ply, next_ply = next_ply, deque()
        chooser_of = cache(partial(chooser, positions=ply))
        if game.only_places:  # no position of an earlier ply can come again
            ids.clear()
        while ply:
            position = ply[0]
            if moves := moves_of(position):
                mover = game.mover(position)
                for move, weight in chooser_of(mover)(position, moves).items():
                    child = moves[move]
                    target = ids.setdefault(child, found)
                    if target == found:
                        next_ply.append(child)
                        found += 1
                    targets.append(target)
                    weights.append(weight)
                    codes.append(names[move])
                movers.append(SIGNS[mover])
                outcomes.append(UNFINISHED)
            else:
                movers.append(UNFINISHED)
                outcomes.append(SIGNS[game.outcome(position) or "draw"])
            first.append(len(targets))
            ply.popleft()
            _check_size(view.source, found, "positions")
    ones = np.broadcast_to(np.uint8(1), len(targets))
    graph = GameGraph(np.asarray(first), np.asarray(targets), ones, np.asarray(movers), np.asarray(outcomes))

    def written(edges: Sequence[int]) -> list[str]:
        played = [list(names)[codes[edge]] for edge in edges]
        positions = itertools.accumulate(played, lambda before, move: game.moves(before)[move], initial=game.start)
        return list(map(game.as_typed, positions, played))

    return _Play(graph, np.asarray(weights), ones, written)


class _Placements(Mapping[str, Position]):
    """Gives what `game.moves` does, but makes only the positions that are asked for, since most moves aren't picked."""

    def __init__(self, game: PlacingRules, position: Position) -> None:
        self._game, self._position = game, position
        self._moves = {game.move_names[move]: move for move in game.legal(position)}

    def __getitem__(self, name: str) -> Position:
        return self._game.after(self._position, self._moves[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._moves)

    def __len__(self) -> int:
        return len(self._moves)


class _NamedOnPositions:
    """Has named players pick, in a real position, the moves that they would pick in its state."""

    def __init__(self, view: View) -> None:
        self._view, self._weights = view, cache(lambda name: NAMED[name](self._graph))

    @cached_property
    def _graph(self) -> GameGraph:
        return read_solved(self._view.source)

    @cached_property
    def _state_anywhere(self) -> Callable[[Any], int]:
        view = self._view
        positions = (position for layer in view.layers for position in view.positions(layer))
        ids = {position: state for state, position in enumerate(positions)}
        return cache(lambda position: ids[view.game.canonical(position)])

    def _state_near(self, layer: int) -> Callable[[Any], int]:
        """Returns a function that finds states by their boards, in this layer and the next."""
        view, game, ids = self._view, self._view.game, dict[str, int]()
        for each in (layer, layer + 1):
            ids.update(zip(view.column(each, "board"), view.ids(each).tolist(), strict=True))
        return cache(lambda position: ids[game.spell(game.canonical(position))])

    def chooser(self, name: str, positions: Sequence[Any]) -> Chooser:
        """Returns a Chooser for these positions, which are all as far from the start."""
        if name == "random":
            return lambda _, moves: dict.fromkeys(moves, 1)
        graph, weights, view = self._graph, self._weights(name), self._view
        state_of = self._state_near(positions[0].ply - view.top) if view.game.only_places else self._state_anywhere

        def chosen(position: Any, moves: Mapping[str, Any]) -> dict[str, float]:
            state = state_of(position)
            edges = slice(graph.first[state], graph.first[state + 1])
            allowed = set(graph.target[edges][weights[edges] > 0].tolist())
            return {move: 1 for move, child in moves.items() if state_of(child) in allowed}

        return chosen


def _by_steps(game: PlacingRules, steps: list[Step], positions: Sequence[Position]) -> Chooser:
    """Returns a Chooser for these positions, which are of one ply."""
    boards = Boards(game, game.mover(positions[0]), *np.array(positions, np.uint64).T)
    scores = dict(zip(positions, np.stack([step.of(boards) for step in steps], axis=2), strict=True))
    cells = {name: cell for cell, name in enumerate(game.names)}

    def chosen(position: Position, moves: Mapping[str, Any]) -> dict[str, float]:
        by_cell = scores[position].tolist()
        best = max(by_cell[cells[move]] for move in moves)
        return {move: 1 for move in moves if by_cell[cells[move]] == best}

    return chosen


def _by_function(game: Game, side: str, function: Callable[[str], Any]) -> Chooser:
    chooses_marks = "mark" in game.move_columns

    def chosen(position: Any, moves: Mapping[str, Any]) -> dict[str, float]:
        legal = {move: [move] for move in moves}
        if chooses_marks and game.board:  # the name of a cell stands for both of its moves
            for move in map(game.move, moves):
                assert move.cell is not None
                legal.setdefault(game.board.names[move.cell], []).append(move.name)
        return _picks(side, function, game.spell(position), legal)

    return chosen


def _weights(answer: Any) -> dict[str, Any]:
    """Returns weights by name, from what a function returned: a name, several, or a dict or a Series of weights."""
    if isinstance(answer, pd.Series):
        names_as_numbers = pd.api.types.is_integer_dtype(answer) and pd.api.types.is_integer_dtype(answer.index)
        answer = answer.to_dict() if pd.api.types.is_numeric_dtype(answer) and not names_as_numbers else answer.tolist()
    if isinstance(answer, Mapping):
        return {str(name): weight for name, weight in answer.items()}
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return dict.fromkeys(map(str, answer), 1)
    return {} if answer is None else {str(answer): 1}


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


def _picks(side: str, function: Callable[[str], Any], board: str, legal: Mapping[str, list[str]]) -> dict[str, float]:
    """Returns the weights that a function gives to moves. `legal` has the moves that each name stands for."""
    picked, fault = dict[str, float](), f"{side}: on the board {board}, the function"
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
    return picked
