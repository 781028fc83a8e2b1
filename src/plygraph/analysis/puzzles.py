"""Finds positions in which only one move, up to symmetry, keeps a win or a draw, and says why it does."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from plygraph.analysis.moves import JudgedMove, judge
from plygraph.games.board_game import with_cells, with_placing
from plygraph.games.game import Game
from plygraph.games.outcomes import NAMES, OUTCOMES, SIGNS, opponent
from plygraph.games.symmetry import group_of
from plygraph.graphs.needs import Need, require
from plygraph.graphs.routes import play_to
from plygraph.graphs.source import Source
from plygraph.graphs.whole_graph import WHOLE_EDGES, read_solved
from plygraph.solvers.game_graph import GameGraph
from plygraph.support import phrases
from plygraph.support.arrays import Array
from plygraph.support.errors import TooLargeError, check_count, warn
from plygraph.support.phrases import listed

COLUMNS = {
    "id": "int",
    "moves": "str",
    "to_move": OUTCOMES,
    "value": OUTCOMES,
    "answer": "str",
    "foresight": "int",
    "why": "str",
}
_CANDIDATES = 300  # of each grade, beyond those that may be needed
_ANSWER_PENALTY = 4  # giving the very same answer again counts as much as using a grade again so many times
_NEVER = np.iinfo(np.int32).max  # more plies than any play has


class Puzzle(NamedTuple):
    id: int
    moves: str
    to_move: str
    value: str
    answer: str
    foresight: int
    why: str
    position: Any  # the one that the moves make
    lines: list[list[str]]  # from there, each run of moves that `why` names

    def task(self, game: Game) -> str:
        return game.words.task(self.to_move, self.value)


def _foresights(graph: GameGraph) -> Array:
    """Returns how many plies ahead a player must see to solve each state, or 0 if it is no puzzle.

    A puzzle has just one good edge and some bad ones, and no win at once or forced block. A player picks only the
    answer after seeing that it wins, or that every other move loses.
    """
    foresights = np.zeros(graph.states, int)
    for rows in graph.batches():
        movers, values = graph.movers[rows.states], graph.values[rows.states]
        after, plies = graph.values[rows.target], graph.plies_to_end[rows.target] + 1
        is_good, loses = after == rows.spread(values), after == -rows.spread(movers)
        good, losing = (rows.reduce(np.add, flags.astype(int)) for flags in (is_good, loses))
        others = rows.degrees - good
        to_win = np.where(values == movers, rows.reduce(np.maximum, np.where(is_good, plies, 0)), _NEVER)
        to_refute = np.where(losing == others, rows.reduce(np.maximum, np.where(loses, plies, 0)), _NEVER)
        is_puzzle = (good == 1) & (others > 0) & (values != -movers) & (to_win > 1)
        is_puzzle &= to_refute > 2  # or every other move would lose at once, or to the next
        foresights[rows.states] = np.where(is_puzzle, np.minimum(to_win, to_refute), 0)
    return foresights


def _wins_at_once(game: Game, position: Any, player: str) -> list[str]:
    """Returns the legal cells that would complete a winning line for the player, whose marks must be their own."""
    game = with_placing(game)
    lines = game.ending_lines(player) if game.goal.line_outcome(player) == player else ()
    gaps = {line & ~position.marks(player) for line in lines}
    return [game.names[cell] for cell in game.legal(position) if 1 << cell in gaps]


def _has_own_marks(game: Game) -> bool:
    return game.only_places and with_cells(game).marks == "own"


def _is_block(game: Game, position: Any, moves: list[JudgedMove]) -> bool:
    """Tells whether the good move is a block. One can be forced even where a player has two moves in a row."""
    threats = _wins_at_once(game, position, opponent(game.mover(position))) if _has_own_marks(game) else []
    return any(move.keeps_value and move.name in threats for move in moves)


def _what_it_does(game: Game, position: Any, answer: JudgedMove) -> str:
    mover, made = game.mover(position), game.moves(position)[answer.name]
    threats = _wins_at_once(game, made, mover) if _has_own_marks(game) else []
    threats = threats if game.mover(made) != mover else []  # with another move at once, that is no threat
    both = "both " if len(threats) == 2 else ""
    threat = f"threatens {both}{listed(threats)}, and " if threats else ""
    return threat + game.words.effect(answer.value, answer.plies_to_end or 0)


def _what_else_will_do(source: Source, position: Any, answer: str, others: list[str]) -> list[str]:
    """Returns sentences about the other moves that lead to the answer's state."""
    if not others:
        return []
    if not source.game.has_real_positions:
        return [f"Playing {listed(others, 'or')} makes the same position or a symmetric one."]
    made, sentences = source.game.moves(position), []
    if same := [name for name in others if made[name] == made[answer]]:
        sentences.append(f"Playing {listed(same, 'or')} makes the same position.")
    if symmetric := [name for name in others if name not in same]:
        sentences.append(f"By symmetry, {listed(symmetric, 'or')} will do too.")
    return sentences


def _what_others_do(source: Source, position: Any, blunders: list[JudgedMove]) -> tuple[str, list[str]]:
    """Returns a sentence, and the moves that it names.

    They are the most tempting blunder, which draws or else is the slowest to lose, and its refutation.
    """
    game, other = source.game, opponent(source.game.mover(position))
    if game.is_puzzle:
        return "After any other move there is no solution.", []
    values = {move.value for move in blunders}
    results = {"draw": "only draws", other: "loses"}
    result = ", or ".join(words for value, words in results.items() if value in values)
    tempting = max(blunders, key=lambda move: (move.value == "draw", move.plies_to_end or 0))
    made = game.moves(position)[tempting.name]
    replies = [move.name for move in judge(source, made) if move.best_by_length] if game.moves(made) else []
    # Without real positions, the reply would be named as on a board that the reader has not got.
    if not replies or game.mover(made) != other or not source.game.has_real_positions:
        return f"Any other move {result}.", []
    if tempting.value == "draw":
        then = "draws"
    elif tempting.plies_to_end == 1:
        then = "wins"
    else:
        then = f"wins within {phrases.count((tempting.plies_to_end or 1) - 1, 'more move')}"
    example = f"after {tempting.name}, for example, {other} plays {replies[0]} and {then}"
    return f"Any other move {result}: {example}.", [tempting.name, replies[0]]


def _puzzle(source: Source, state: int, foresight: int, value: str) -> Puzzle | None:
    game, stored = source.game, source.position_of(state)
    if _is_block(game, stored, judge(source, stored)):
        return None
    play = " ".join(play_to(source, stored))
    position = game.read(play).position
    moves = judge(source, position)
    answer, *alike = (move for move in moves if move.keeps_value)
    same = _what_else_will_do(source, position, answer.name, [move.name for move in alike])
    others, refutation = _what_others_do(source, position, [move for move in moves if not move.keeps_value])
    why = " ".join([f"Playing {answer.name} {_what_it_does(game, position, answer)}.", *same, others])
    lines = [*([move.name] for move in (answer, *alike)), refutation]
    return Puzzle(state, play, game.mover(position), value, answer.name, foresight, why, position, lines)


def _kinds_of_answer(source: Source, graph: GameGraph, states: Array) -> dict[int, frozenset[Any]]:
    """Returns what each state's good move may be called: its name or, for a cell, any that is symmetric to it."""
    column = "cell" if source.game.only_places else "move"
    edges = zip(*source.edges_from(states, ["source", "target", column]).to_pydict().values(), strict=True)
    answers = {state: move for state, target, move in edges if graph.values[state] == graph.values[target]}
    if column == "move":
        return {state: frozenset([move]) for state, move in answers.items()}
    game = with_cells(source.game)
    orbits = dict(zip(game.names, map(frozenset, group_of(game).elements.T.tolist()), strict=True))
    return {state: orbits[cell] for state, cell in answers.items()}


def puzzles(source: Source, count: int, seed: int) -> list[Puzzle]:
    """Returns puzzles in order of foresight. They are spread over its grades, and over the different answers."""
    check_count("count", count, 1)
    check_count("seed", seed, 0)
    require(source, "a sheet of puzzles", Need.VALUES)
    if (edges := source.summary["edges"]) > WHOLE_EDGES:
        raise TooLargeError(
            f"{source.name} is too large for puzzles: {edges:,} edges, and the limit is {WHOLE_EDGES:,}."
        )
    graph, chance = read_solved(source), np.random.default_rng(int(seed))
    foresights, found, used = _foresights(graph), list[Puzzle](), Counter[Any]()
    if source.game.is_puzzle:  # where there is no solution, no move keeps one
        foresights[graph.values != SIGNS["X"]] = 0
    grades = np.unique(foresights[foresights > 0])[::-1].tolist()
    spread = [grades[place] for place in np.linspace(0, len(grades) - 1, min(count, len(grades))).round().astype(int)]
    pools = [
        chance.permutation(np.flatnonzero(foresights == grade))[: count + _CANDIDATES].tolist()
        for grade in dict.fromkeys(spread + grades)
    ]
    kinds = _kinds_of_answer(source, graph, np.sort([state for pool in pools for state in pool]).astype(int))
    taken = [0] * len(pools)
    while any(pools) and len(found) < count:
        offers = (
            (taken[n] + _ANSWER_PENALTY * used[kinds[state]] / len(kinds[state]), n, place)
            for n, pool in enumerate(pools)
            for place, state in enumerate(pool[:_CANDIDATES])
        )
        _, number, place = min(offers)
        state = pools[number].pop(place)
        if puzzle := _puzzle(source, state, int(foresights[state]), NAMES[graph.values[state]]):
            found.append(puzzle)
            used[kinds[state]] += 1
            taken[number] += 1
    if len(found) < count:
        only = "only " if found else ""
        warn(f"{source.name} has {only}{phrases.count(len(found), 'puzzle')}.")
    return sorted(found, key=lambda puzzle: (puzzle.foresight, puzzle.id))
