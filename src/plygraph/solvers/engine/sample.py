"""Estimates how many positions a game has at each ply, from a few random games.

A random game that has had b1, b2, ... moves to choose from stands for b1·b2·... games (Knuth's estimate).
Dividing at each step by the number of positions that could have come just before turns that count of
games into a count of positions. Games that end are replaced by copies of those that go on.
"""

import math
import random
from typing import NamedTuple

from plygraph.games.position import cells_of
from plygraph.games.reachability import can_unstack
from plygraph.solvers.engine.problem import Problem

_GAMES = 400  # that are played side by side
_PATIENCE = 120_000  # positions asked about, which is a second or two


class Sample(NamedTuple):
    """Estimated counts, with an entry for each ply. They ignore symmetry."""

    positions: list[float]
    moves: list[float]  # out of all those positions
    unfinished: bool = False  # whether some game was seen to outlast the last ply


class _Game(NamedTuple):
    """A random game so far."""

    marks: dict[str, int]  # the cells that hold each mark
    piles: tuple[str, ...]  # for each stack, the letters of `_layers` that it holds, from the bottom


def bound(problem: Problem) -> Sample:
    """Returns the counts that there would be if no line ended a game, and there were no gravity."""
    cells, choices = problem.cells, problem.moves_per_cell

    def markings(ply: int) -> int:
        """Returns the ways to put marks on so many given cells."""
        return math.comb(ply, problem.marks(ply)[0]) if problem.placing == "own" else int(choices**ply)

    positions = [float(math.comb(cells, ply) * markings(ply)) for ply in range(problem.depth + 1)]
    moves = [count * (cells - ply) * choices for ply, count in enumerate(positions[:-1])]
    return Sample(positions, [*moves, 0.0])


def _layers(problem: Problem) -> str:
    """Returns a letter for each ply's mark: its player, or always X if the marks are nobody's own."""
    return problem.turns if problem.placing == "own" else "X" * problem.cells


def sample(problem: Problem) -> Sample:
    """Returns the counts that random games suggest. They are the same on every run."""
    chooser = random.Random(0)
    lines = _ending_lines_by_cell(problem)
    games = [_Game({"X": 0, "O": 0}, ("",) * len(problem.stacks))] * _GAMES
    positions, moves = [1.0], []
    unfinished = 1.0  # the positions at this ply in which play goes on
    known: dict[tuple[str, ...], bool] = {}  # what `can_unstack` has found
    for ply, player in enumerate(_layers(problem)[: problem.depth]):
        allowed = set(cells_of(problem.allowed(ply)))
        onward, weights = [], []  # the games that go on, and how many positions each stands for
        reached, choices = 0.0, 0
        for marks, piles in games:
            open_stacks = [
                i
                for i, stack in enumerate(problem.stacks)
                if len(piles[i]) < len(stack) and stack[len(piles[i])] in allowed
            ]
            i = chooser.choice(open_stacks)
            cell = problem.stacks[i][len(piles[i])]
            mark = chooser.choice("XO") if problem.moves_per_cell > 1 else problem.letters(ply)
            own = marks[mark] | 1 << cell
            # As `can_unstack` has it, lower case is a mark that can't have been the first.
            letter = player if piles[i] or problem.openings >> cell & 1 else player.lower()
            piles = (*piles[:i], piles[i] + letter, *piles[i + 1 :])

            # The last move into this position was one of the mover's marks, and lay on every completed line.
            last = own if problem.placing == "own" else own | marks["X"] | marks["O"]
            completed = [line for line in lines[mark][cell] if own & line == line]
            for line in completed:
                last &= line
            width = len(open_stacks) * problem.moves_per_cell
            weight = width / _predecessors(problem, piles, last, known)
            reached += weight
            choices += width
            if not completed:
                onward.append(_Game({**marks, mark: own}, piles))
                weights.append(weight)
        moves.append(unfinished * choices / _GAMES)
        positions.append(unfinished * reached / _GAMES)
        unfinished *= sum(weights) / _GAMES
        games = chooser.choices(onward, weights, k=_GAMES) if onward else []
    return Sample(positions, [*moves, 0.0], bool(games) and problem.depth < problem.cells)


def _ending_lines_by_cell(problem: Problem) -> dict[str, list[list[int]]]:
    """Returns, for each mark, the lines through each cell that would end the game."""
    ending = {"X": (), "O": ()} if problem.goal.scored else {"X": problem.x_lines, "O": problem.o_lines}
    return {
        mark: [[line for line in lines if line >> cell & 1] for cell in range(problem.cells)]
        for mark, lines in ending.items()
    }


def _predecessors(problem: Problem, piles: tuple[str, ...], last: int, known: dict[tuple[str, ...], bool]) -> int:
    """Returns how many of the marks in `last` could have been the last move."""
    if not problem.gravity:
        if problem.openings == problem.everything:
            return last.bit_count()
        # The only mark that can have been the first was not also the last.
        firsts = [problem.stacks[i][0] for i, pile in enumerate(piles) if pile == _layers(problem)[0]]
        if len(firsts) == 1 and sum(map(len, piles)) > 1:
            last &= ~(1 << firsts[0])
        return last.bit_count()
    tops = [i for i, pile in enumerate(piles) if pile and last >> problem.stacks[i][len(pile) - 1] & 1]
    if len(known) > _PATIENCE:  # only games far too large to solve get here, and they come out too small
        return len(tops)
    movers = _layers(problem)[: sum(map(len, piles)) - 1]
    return sum(can_unstack([*piles[:i], piles[i][:-1], *piles[i + 1 :]], movers, known) for i in tops)
