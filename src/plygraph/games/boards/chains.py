"""The least chains of cells that meet each of some groups, as in Hex and Y. Sets of cells are masks.

A least chain is a shortest path within it from the first group to the second, and then a shortest path from that to the
third, and so on. In such a path, a cell touches no earlier cell but the one before it, and only the last is in the
group. So the search lists those paths, and then drops any result that has a cell to spare.
"""

from collections.abc import Iterable, Iterator, Sequence

from plygraph.games import limits
from plygraph.games.position import cells_of, mask_of

_MOST_STEPS = 2_000_000  # cells that are looked at, which takes under two seconds

Chain = tuple[int, ...]  # its cells. Those that join two groups are in order from the first


class TooManyChainsError(Exception):
    """There are more chains than the limit on lines, or listing them would take as long as if there were."""


class _Search:
    def __init__(self, neighbours: Iterable[tuple[int, int]], playable: int, groups: Sequence[int]) -> None:
        self.playable, self.groups = playable, [group & playable for group in groups]
        self.around = [0] * playable.bit_length()
        for cell, other in neighbours:
            if playable >> cell & playable >> other & 1:
                self.around[cell] |= 1 << other
        self.steps = 0

    def _spread(self, start: int, within: int, until: int = 0) -> int:
        """Returns the cells that can be reached from some, within others. It stops once it reaches one of `until`."""
        reached = pending = start
        while pending and not reached & until:
            cell = pending.bit_length() - 1
            fresh = self.around[cell] & within & ~reached
            reached, pending = reached | fresh, pending ^ 1 << cell | fresh
            self.steps += 1
        if self.steps > _MOST_STEPS:
            raise TooManyChainsError
        return reached

    def _paths(self, firsts: int, allowed: int, goal: int) -> Iterator[Chain]:
        """Yields each path from one of `firsts` to the goal, through allowed cells, that has no short cut."""
        pending: list[tuple[Chain, int]] = [((cell,), allowed) for cell in reversed(cells_of(firsts))]
        while pending:
            path, free = pending.pop()
            last = path[-1]
            if goal >> last & 1:
                yield path
            elif self._spread(1 << last, free, goal) & goal:
                further = free & ~self.around[last]
                pending += [((*path, cell), further) for cell in reversed(cells_of(self.around[last] & free))]

    def extended(self, chain: Chain) -> Iterator[Chain]:
        """Yields the ways to make a chain, which may be empty, meet the groups that it does not yet."""
        own, self.steps = mask_of(chain), self.steps + 2 * len(chain)
        goal = next((group for group in self.groups[1:] if not group & own), None)
        if chain and goal is None:
            yield chain
            return
        firsts = self.groups[0] if not chain else 0
        for cell in chain:
            firsts |= self.around[cell] & ~own
        for path in self._paths(firsts, self.playable & ~own & ~firsts, goal or 0):
            yield from self.extended(chain + path)

    def has_a_cell_to_spare(self, chain: Chain) -> bool:
        """Tells whether the chain is still joined, and meets every group, without some cell.

        If any smaller chain lies within it, there is such a cell: a leaf of a tree that grows from that one.
        """
        own = mask_of(chain)
        for rest in (own ^ 1 << cell for cell in chain):
            if all(group & rest for group in self.groups) and self._spread(rest & -rest, rest) == rest:
                return True
        return False


def least_chains(neighbours: Iterable[tuple[int, int]], playable: int, groups: Sequence[int]) -> list[Chain]:
    """Returns each joined set of playable cells that meets every group, and has no cell to spare."""
    search = _Search(neighbours, playable, groups)
    tried, found = set[int](), list[Chain]()
    for chain in search.extended(()):
        if (mask := mask_of(chain)) not in tried:
            tried.add(mask)
            if len(groups) == 2 or not search.has_a_cell_to_spare(chain):
                found.append(chain)
            if len(found) > limits.LINES:
                raise TooManyChainsError
    return found
