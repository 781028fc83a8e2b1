"""A *score* packs a value and its distance into one byte, so that X simply maximises and O minimises:

HORIZON - e    X wins, and the game ends at ply e
0              a draw, which always ends on the full board
e - HORIZON    O wins, and the game ends at ply e
"""

import numpy as np

from plygraph.game.outcomes import NAMES

HORIZON = 100


def unpack(score: int, ply: int, cells: int) -> tuple[str, int]:
    """The value and the plies to the end that a score at this ply stands for."""
    return NAMES[int(np.sign(score))], (HORIZON - abs(score) if score else cells) - ply
