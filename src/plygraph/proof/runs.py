"""Checks runs of threats, in which each move forces the reply, until one completes a line or threatens two.

The check is sound only if both players race to complete a line and take alternate turns. The caller makes sure of that.
A *need* is the mask of a live line's empty cells. `mine` are the needs of the claim's holder, who plays the run.
"""

from functools import reduce
from operator import or_

from plygraph.games.outcomes import opponent
from plygraph.proof.checker_rules import FlawError, State, cached_cells, last_cells


def _by_cell(needs: list[int], cells: int) -> list[list[int]]:
    """Returns the needs that hold each cell."""
    through: list[list[int]] = [[] for _ in range(cells)]
    for need in needs:
        for cell in cached_cells(need):
            through[cell].append(need)
    return through


class Runs:
    """Checks runs from one position, which is read once for them all. A move changes only the needs on its cell."""

    def __init__(self, state: State) -> None:
        self.state, cells = state, state.empty.bit_length()
        self.mine, self.theirs = _by_cell(state.mine, cells), _by_cell(state.theirs, cells)
        # The last cells are distinct single bits, so their sum is their union.
        self.threats = sum(last_cells(state.mine))  # the cells with which the holder would complete a line
        self.counters = sum(last_cells(state.theirs))  # those with which the opponent would

    def check(self, run: tuple[int, ...], moves_left: float, reply: int | None = None) -> tuple[int, int]:
        """Checks a run with so many plies left for it, perhaps after a legal reply of the opponent's.

        Returns the cells that it takes or threatens, and those of them that the opponent has taken.
        """
        mine, theirs, threats, counters = self.mine, self.theirs, self.threats, self.counters
        free = self.state.empty
        own = answers = 0  # the cells that the holder has taken in the run, and those that the opponent has
        if reply is not None and counters >> reply & 1:
            raise FlawError(f"{opponent(self.state.claim.holder)} wins")
        for cell in run:
            if reply is not None:
                answers |= 1 << reply
                free ^= 1 << reply
                for need in theirs[reply]:
                    if not need & own and (need & free).bit_count() == 1:
                        counters |= need & free
            mark = 1 << cell
            if not mark & free or moves_left < 1:
                raise FlawError("a move is not legal")
            threats &= free
            own |= mark
            free ^= mark
            for need in mine[cell]:
                if not need & answers and (need & free).bit_count() <= 1:
                    if not need & free:
                        return own | answers, answers
                    threats |= need & free
            if counters & free:
                raise FlawError("a run of threats ignores a counter-threat")
            if not threats or moves_left < 3:  # a threat takes three plies: itself, a reply and the win
                raise FlawError("a move in a run threatens nothing")
            if threats.bit_count() > 1:
                return own | answers | threats, answers
            reply, moves_left = threats.bit_length() - 1, moves_left - 2
        raise FlawError("a run of threats does not end in a win")

    def near(self, run: tuple[int, ...]) -> int:
        """Checks a run after a pass, and returns the cells on which a mark of the opponent's could have mattered."""
        used, answers = self.check(run, self.state.moves_left - 1)
        # One more mark on a line that the run's answers leave two cells short could make a counter-threat.
        nearly_made = [need for need in self.state.theirs if (need & ~answers).bit_count() <= 2]
        return reduce(or_, nearly_made, used)
