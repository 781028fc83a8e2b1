"""One thread's memory for a search: the question, and room to work in, as one record with named fields.

A kernel gets it as a single pointer. Most of it is never touched, and so never takes real memory.

Its sizes follow from limits that are enforced elsewhere. A variant has at most LINES lines, `words_for` gives a bit
to each move, and `symmetries_for` and `mirrors_for` keep within SYMMETRIES and MIRRORS. Every ply, pair, answer and
move of a run uses up a cell, so there are no more of any of them than `cells`.
"""

from functools import cache
from typing import Any

import numpy as np

from plygraph.games.limits import LINES
from plygraph.support.compiler import record_type

SYMMETRIES = 2048  # each costs time in every position near the start
MIRRORS = 32  # and each of these in every position

CASES = 32  # that are handed to the search at once, to have their steps written

ATTACKER, DEFENDER = 0, 1  # the sides

# proof/search_settings.py says what these mean.
_GUESS = np.dtype([(name, np.float64) for name in ("base", "own_move", "crowding", "lead", "depth")])
STYLE = np.dtype(
    [
        ("win", _GUESS),
        ("hold", _GUESS),
        ("defence", np.float64),
        ("slack", np.float64),
        ("unseen_mine", np.float64, 2),
        ("unseen_theirs", np.float64, 2),
        ("first_looks", np.int64, 2),
        ("run_budget", np.int64),
        ("counts_spoilers", np.int64),
        ("shrink_nodes", np.float64),
    ]
)

Workspace = Any  # a record of the type below


@cache
def layout(words: int) -> np.dtype[Any]:
    """Returns the workspace's record type, for sets of moves of so many words."""
    cells = 64 * words
    plies = cells + 2  # from the empty board to the full one, and one more, whose mover is looked up

    def sets(count: int) -> tuple[type, tuple[int, int]]:
        return np.uint64, (count, words)

    fields: dict[str, Any] = {
        # The game.
        "lines": sets(2 * LINES),  # the attacker's, then the defender's
        "through": (np.int32, 2 * LINES * cells),  # the numbers of the lines through each cell
        "through_start": (np.int64, (3, cells + 1)),  # [side, cell]: where that list begins. A third side has none
        "line_counts": (np.int64, 2),
        "line_wins": (np.int8, 2),  # whether a side's line wins for that side; if not, it loses
        "maker": (np.int64, 2),  # the side whose marks and lines each side adds to; the attacker, if they are common
        "chooses_mark": np.bool_,  # cell c is then moves 2c and 2c + 1; the one not made counts as the defender's
        "scored": np.bool_,  # whether play goes on after a line, which then stays as a need of no cells
        "playable": sets(1),
        "openings": sets(1),  # the cells that are allowed at ply 0
        "floor": sets(1),  # the cells that rest on no other
        "above": (np.int64, cells),  # the cell that rests on each, or -1
        "followers": sets(1),  # with gravity: the top cell of each column, and every second one below it
        "mirrors": (np.int64, (MIRRORS, cells)),  # symmetries that undo themselves: where each move goes
        "unmoved": sets(MIRRORS),  # the moves that each leaves on their own cells
        "mirror_count": np.int64,  # 0 unless the lemma is sound
        "side_to_move": (np.int64, plies),
        # The question.
        "last_ply": np.int64,
        "moves_left": (np.int64, (plies, 2)),  # for each side; more than any line needs, if there is no horizon
        "ply_keys": (np.int64, plies),  # a hash of the question, and of what matters of the ply
        "racing": np.bool_,  # these five say which lemmas are sound; see proof/question.py
        "race_in_turns": np.bool_,
        "exchanges": np.bool_,
        "crossing": np.bool_,
        "follow_up": np.bool_,
        "lemmas_from": np.int64,  # the first ply at which they are
        "symmetric_until": np.int64,  # before this ply, symmetric positions share a key
        "order": np.int64,  # of the group of symmetries
        "mark_keys": (np.int64, (2, cells, SYMMETRIES)),  # [side, cell, symmetry]: a hash of the mark's image
        "image_keys": (np.int64, SYMMETRIES),
        # The position to start from, and the way to search.
        "marks": sets(2),
        "ply": np.int64,
        "root_ply": np.int64,
        "one_sided": np.bool_,  # whether the defender's lines are left out
        "worker": np.int64,
        "style": STYLE,
        "need_weights": (np.float32, cells + 1),  # the weight of a need, by its number of cells
        # Effort.
        "nodes": np.int64,
        "node_limit": np.int64,
        "settled": np.int64,
        "budget": np.int64,  # of the lemma in hand
        # What the lemmas found.
        "run": (np.int64, cells),
        "run_length": np.int64,
        "pairs": sets(cells),
        "pair_count": np.int64,
        "mirror": np.int64,
        "weight": (np.float32, (2, cells)),  # [side, move]: the weight of the needs that hold the move
        "ranks": (np.int32, cells),  # what the moves are ordered by; see move_ordering.py
        "cell_potential": (np.int64, cells),  # what each cell's lines add to the potential
        "dominators": sets(cells),  # for each move, the cells that lie on all of its lines
        # A certificate's cases, and their steps; see steps.py.
        "case_marks": sets(2 * CASES),
        "case_ply": (np.int64, CASES),
        "case_one_sided": (np.int8, CASES),
        "case_count": np.int64,
        "cases_begun": np.int64,
        "holder": np.int64,
        "answers": (np.int64, cells),
        "answer_count": np.int64,
        "open_replies": sets(1),  # the replies in the current case that still need a step
        # A case has a step for each reply and one for the rest. Besides its moves, a step has at most 30 numbers.
        "written": (np.int64, CASES * (cells + 1) * (2 * cells + 32)),
        "written_count": np.int64,
        # The children of each position on the path, by its ply.
        "child_count": (np.int64, plies),
        "child_mirroring": (np.int64, plies),  # how many of them, the first, keep a safe mirror
        "child_move": (np.int64, (plies, cells)),
        "child_mine": (np.float64, (plies, cells)),
        "child_theirs": (np.float64, (plies, cells)),
        "child_work": (np.int64, (plies, cells)),  # the nodes spent on it; 0 until it is visited
        "child_size": (np.float64, (plies, cells)),  # of its proof, once it is settled
        "child_key": (np.int64, (plies, cells)),
        # A stack of what each live line needs, for each position on the path. Each position has used up a cell,
        # and holds each side's lines at most once. The lemmas work on top, in less than the room of two more,
        # or else copy the attacker's needs once for each pair of the cells that are left.
        "needs": sets(2 * LINES * (plies + 2)),
    }
    return record_type(fields)
