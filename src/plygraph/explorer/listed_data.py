"""What a page needs to play a game without its rules: a list of positions, each with its state, and every move.

Under `canonical`, a state has many positions, and the page follows the real ones. Where it has not got the position
that a move makes, it goes to the one that stands for the same state. Such a move is marked as *turned*.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from plygraph.explorer import capacity
from plygraph.explorer.graph_data import Data
from plygraph.explorer.packing import Column
from plygraph.explorer.state_data import whole_column
from plygraph.figures.boards.text_icons import text_setting
from plygraph.games.outcomes import SIGNS
from plygraph.graphs.source import Source
from plygraph.graphs.view import View
from plygraph.support.arrays import Array
from plygraph.support.phrases import in_reading_order


class _Play(NamedTuple):
    """Numbered positions, of which the first is the start, and the moves between them."""

    states: Array  # of each position
    texts: list[str]  # likewise; empty if the positions are just those that stand for the states
    names: list[str]
    sources: Array  # of each move
    targets: Array
    codes: Array  # its place in `names`
    turned: Array  # whether it leads to a symmetric stand-in for the position that it makes


def _by_edges(source: Source) -> _Play:
    """Returns the play between the positions that stand for the states."""
    edges = source.read("edges", range(source.summary["edges"]), source.schema("edges").names).to_pydict()
    others = edges.get("other_moves") or [""] * len(edges["move"])
    own_names = [(move, *more.split()) for move, more in zip(edges["move"], others, strict=True)]
    numbers = defaultdict[str, int](count().__next__)  # gives each new name the next number
    codes = np.array([numbers[name] for own in own_names for name in own], int)
    moves_per_edge = [len(own) for own in own_names]
    sources = np.repeat(np.array(edges["source"], int), moves_per_edge)
    targets = np.repeat(np.array(edges["target"], int), moves_per_edge)
    turned = np.full(len(codes), not source.game.has_real_positions)
    return _Play(np.arange(source.summary["states"]), [], list(numbers), sources, targets, codes, turned)


def _by_rules(source: Source, games: Iterable[Sequence[str]]) -> _Play:
    """Returns the play between real positions: those of `games`, and then the nearest to the start that fit."""
    game = source.game
    edges = source.read("edges", range(source.summary["edges"]), ["source", "multiplicity"])
    move_counts = np.bincount(edges["source"].to_numpy(), edges["multiplicity"].to_numpy(), source.summary["states"])
    positions: list[Any] = []
    numbers: dict[Any, int] = {}
    states = array("i")
    listed_moves = 0

    def number_of(position: Any) -> int:
        """Returns a position's number, and lists the position if it is new."""
        nonlocal listed_moves
        if position not in numbers:
            numbers[position] = len(positions)
            positions.append(position)
            states.append(source.find(position))
            listed_moves += move_counts[states[-1]]
        return numbers[position]

    number_of(game.start)
    for record in games:
        position = game.start
        for move in record:
            position = game.moves(position)[move]
            number_of(position)
    names = defaultdict[str, int](count().__next__)
    moves = array("i")  # four numbers for each move, kept flat to save memory
    for number, position in enumerate(positions):  # which grow meanwhile
        if not move_counts[states[number]]:  # the game is over, or `depth` cuts it off
            continue
        for name, made in game.moves(position).items():
            has_room = len(positions) < capacity.LISTED_STATES and listed_moves < capacity.LISTED_EDGES
            shown = made if has_room or made in numbers else game.canonical(made)
            moves.extend((number, number_of(shown), names[name], shown != made))
    sources, targets, codes, turned = np.array(moves).reshape(-1, 4).T
    return _Play(np.array(states), [*map(game.spell, positions)], list(names), sources, targets, codes, turned)


def _stuck(view: View) -> Array:
    """Returns whether each state is an ending for want of a move, and not by the game's own word."""
    source, is_stuck = view.source, np.concatenate([view.endings(layer) for layer in view.layers])
    endings = np.flatnonzero(is_stuck).tolist()
    is_stuck[endings] = [source.game.is_stuck(source.game.position_in({"id": state})) for state in endings]
    return is_stuck


def listed_data(view: View, games: Iterable[Sequence[str]] = ()) -> Data:
    """Returns a page's data. With the rules at hand, no move of these `games` is turned."""
    source, setting = view.source, text_setting(view.game)
    is_real = source.game.has_real_positions
    play = _by_rules(source, games) if is_real and source.summary["symmetry"] != "none" else _by_edges(source)
    names = sorted(play.names, key=in_reading_order)
    ranks = {name: rank for rank, name in enumerate(names)}
    codes = np.array([ranks[name] for name in play.names], int)[play.codes]
    order = np.lexsort((codes, play.sources))
    facts = {
        "names": names,
        "texts": source.read("states", range(sum(view.sizes)), ["board"])[0].to_pylist(),
        "positionTexts": play.texts,
        "isStartTurned": not is_real,
        "lettering": {"isGrid": setting.is_grid, **setting._asdict()},
        "picture": view.game.picture,
        "firstPly": 0,
        "drawings": [],
        "puzzle": view.game.is_puzzle,
    }
    columns = {
        "mover": Column(whole_column(view, "to_move") == SIGNS["O"]),
        "stuck": Column(_stuck(view)),
        "positionState": Column(play.states, delta_encoded=True),
        "moveSource": Column(play.sources[order], delta_encoded=True),
        "moveTarget": Column(play.targets[order], delta_encoded=True),
        "moveName": Column(codes[order]),
        "moveTurned": Column(play.turned[order]),
    }
    if source.summary.get("score") is not None:
        scores, places = np.unique(whole_column(view, "score"), return_inverse=True)
        facts["scores"], columns["score"] = scores.tolist(), Column(places)
    return facts, columns


def rulebook_of(view: View, data: Data) -> dict[str, str]:
    """Returns the little that the page can say, beyond the game's own description."""
    _, columns = data
    rules = {}
    if not view.source.game.has_real_positions:
        rules["Symmetry"] = (
            "This page was made from a stored graph, without the rules. "
            "It shows each position as the symmetric one that stands for its state."
        )
    elif columns["moveTurned"].numbers.any():
        rules["Symmetry"] = (
            "This game has too many positions for a page. Late in a game, a position may be replaced by the "
            "symmetric one that stands for its state, and the page then says so."
        )
    if view.source.summary.get("score") is not None and not view.game.is_puzzle:
        rules["Score"] = "The score is X's less O's. X plays for the most, and O for the least."
    if view.source.summary["cyclic"] and not view.game.is_puzzle:
        rules["Repetition"] = "Play that never ends is a draw."
    return rules
