"""Estimates how many positions a game has at each ply, from a few random games.

A random game that has had b1, b2, ... moves to choose from stands for b1·b2·... games (Knuth's estimate).
Dividing at each step by the number of positions that could have come just before turns that count of
games into a count of positions. Games that end are replaced by copies of those that go on.
"""

import math
import random
from typing import NamedTuple

from plygraph.engine.problem import Problem
from plygraph.game.masks import cells_of
from plygraph.game.reachability import can_unstack

_GAMES = 400
_PATIENCE = 120_000  # positions asked about, which is a second or two


class Sample(NamedTuple):
    """For each ply."""

    positions: list[float]
    moves: list[float]  # out of all those positions
    unfinished: bool = False  # whether some game was seen to outlast the last ply


def bound(problem: Problem) -> Sample:
    """What there would be if no line ended a game, and there were no gravity."""
    cells, choices = problem.cells, problem.moves_per_cell

    def markings(ply: int) -> int:
        return math.comb(ply, problem.marks(ply)[0]) if problem.placing == "own" else int(choices**ply)

    positions = [float(math.comb(cells, ply) * markings(ply)) for ply in range(problem.depth + 1)]
    return Sample(positions, [count * (cells - ply) * choices for ply, count in enumerate(positions[:-1])] + [0.0])


def _layers(problem: Problem) -> str:
    """What tells each ply's mark from the others: its player, unless the marks are nobody's own."""
    return problem.turns if problem.placing == "own" else "X" * problem.cells


def sample(problem: Problem) -> Sample:
    chooser = random.Random(0)
    ending = {"X": (), "O": ()} if problem.goal.scored else {"X": problem.x_lines, "O": problem.o_lines}
    lines = {
        mark: [[line for line in own if line >> cell & 1] for cell in range(problem.cells)]
        for mark, own in ending.items()
    }
    # A game so far is each player's marks and each stack's pile of letters.
    games = [({"X": 0, "O": 0}, ("",) * len(problem.stacks))] * _GAMES
    positions, moves, going = [1.0], [], 1.0
    known: dict[tuple[str, ...], bool] = {}
    for ply, player in enumerate(_layers(problem)[: problem.depth]):
        allowed = set(cells_of(problem.allowed(ply)))
        onward, weights, reached, choices = [], [], 0.0, 0
        for marks, piles in games:
            options = [
                i for i, s in enumerate(problem.stacks) if len(piles[i]) < len(s) and s[len(piles[i])] in allowed
            ]
            i = chooser.choice(options)
            cell = problem.stacks[i][len(piles[i])]
            mark = chooser.choice("XO") if problem.moves_per_cell > 1 else problem.letters(ply)
            own = marks[mark] | 1 << cell
            # As `can_unstack` has it, lower case is a mark that can't have been the first.
            letter = player if piles[i] or problem.openings >> cell & 1 else player.lower()
            piles = (*piles[:i], piles[i] + letter, *piles[i + 1 :])
            last = own if problem.placing == "own" else own | marks["X"] | marks["O"]
            for line in (completed := [line for line in lines[mark][cell] if own & line == line]):
                last &= line
            width = len(options) * problem.moves_per_cell
            weight = width / _predecessors(problem, piles, last, known)
            reached, choices = reached + weight, choices + width
            if not completed:
                onward.append(({**marks, mark: own}, piles))
                weights.append(weight)
        moves.append(going * choices / _GAMES)
        positions.append(going * reached / _GAMES)
        going *= sum(weights) / _GAMES
        games = chooser.choices(onward, weights, k=_GAMES) if onward else []
    return Sample(positions, [*moves, 0.0], bool(games) and problem.depth < problem.cells)


def _predecessors(problem: Problem, piles: tuple[str, ...], last: int, known: dict[tuple[str, ...], bool]) -> int:
    """How many of the marks in `last` could have been the last move."""
    if not problem.gravity:
        if problem.openings == problem.everything:
            return last.bit_count()
        # The only mark that can have been the first was not also the last.
        firsts = [problem.stacks[i][0] for i, pile in enumerate(piles) if pile == _layers(problem)[0]]
        only_first = len(firsts) == 1 and sum(map(len, piles)) > 1
        return (last & ~(1 << firsts[0]) if only_first else last).bit_count()
    tops = [i for i, pile in enumerate(piles) if pile and last >> problem.stacks[i][len(pile) - 1] & 1]
    if len(known) > _PATIENCE:  # only games far too large to solve get here, and they come out too small
        return len(tops)
    movers = _layers(problem)[: sum(map(len, piles)) - 1]
    return sum(can_unstack([*piles[:i], piles[i][:-1], *piles[i + 1 :]], movers, known) for i in tops)
