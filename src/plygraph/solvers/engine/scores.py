"""Scores, and the goal in the form that kernels read.

A *score* packs a value and its distance into one byte, so that X simply maximises and O minimises:

HORIZON - e    X wins, and the game ends at ply e
0              a draw, which always ends on the full board
e - HORIZON    O wins, and the game ends at ply e
"""

from typing import NamedTuple

from plygraph.games.game import Evaluation
from plygraph.games.outcomes import NAMES

HORIZON = 100  # past the last ply of any game that is enumerated, and within a signed byte


class PlyGoal(NamedTuple):
    """The goal at one ply, as kernels read it: the sign of the outcome, or UNFINISHED, by who has more lines."""

    x_line: int  # there are more lines of X marks than of O marks
    o_line: int  # there are more of O marks
    no_line: int  # there are as many of each, which is usually none


def unpack(score: int, ply: int, cells: int) -> Evaluation:
    """Returns the value and the plies to the end that a score at this ply stands for."""
    if score == 0:
        return Evaluation("draw", cells - ply)
    return Evaluation(NAMES[1 if score > 0 else -1], HORIZON - abs(score) - ply)
