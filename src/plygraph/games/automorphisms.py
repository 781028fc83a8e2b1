"""Finds every permutation of the cells that keeps some families of sets.

The group is found by individualisation and refinement. Colour the cells by what a symmetry must
keep; then single out cells b1, b2, ... until every cell has a colour of its own. The symmetries that fix
b1..bi form a chain of subgroups, and each is the one below it times one element for each place that the
next b can go. The chain is climbed from the bottom, so stopping early still leaves a subgroup.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from plygraph.games import limits
from plygraph.games.permutations import Permutations, identity
from plygraph.games.position import cells_of

Colours = NDArray[np.uint64]
# The search gives up after this much work (cells times sets, summed over its steps): about ten seconds.
_SEARCH_BUDGET = 4_000_000_000
_STEP_OVERHEAD = 20_000  # the calls that a step makes, in the same unit
_SINGLED_OUT = np.uint64(0x5555555555555555)  # flips bits of a cell's colour; any value but 0 would serve


def _scramble(words: Colours) -> Colours:
    """Returns a hash of each word, so that sums of different colours almost never agree.

    The shifts and the odd multipliers are arbitrary: any that mix the bits well would serve.
    """
    words = (words ^ words >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return (words ^ words >> np.uint64(29)) * np.uint64(0xD1B54A32D192ED03)


class _OutOfBudgetError(Exception):
    """The search has done as much work as it may."""


class AutomorphismSearch:
    """Finds the permutations of the cells that keep each of several families of sets.

    Each set is a mask. The search stops when it has spent its `budget`, or when the group would have more than `most`
    elements.
    """

    def __init__(
        self,
        cells: int,
        families: Sequence[Sequence[int]],
        budget: int = _SEARCH_BUDGET,
        most: int = limits.GROUP_ORDER,
    ) -> None:
        self.cells = cells
        sets = sorted({(kind, mask) for kind, family in enumerate(families) for mask in family if mask})
        self.kinds = np.array([kind for kind, _ in sets], np.uint64)  # the number of each set's family
        self.incidence = np.zeros((len(sets), cells), np.uint64)
        for row, (_, mask) in enumerate(sets):
            self.incidence[row, cells_of(mask)] = 1
        self.sets = self._sets_seen_from(identity(cells)[0])
        self.budget, self.most = budget, most

    def _sets_seen_from(self, order: Permutations) -> set[tuple[int, bytes]]:
        """Returns each set with its kind, when the cells are listed in this order."""
        packed = np.packbits(self.incidence.astype(bool)[:, order], axis=1)
        return set(zip(self.kinds.tolist(), map(bytes, packed), strict=True))

    def refine(self, colours: Colours) -> Colours:
        """Recolours each cell by the colours in its sets, until that tells no more cells apart."""
        classes_before, classes = 0, len(set(colours.tolist()))
        while classes > classes_before:
            self.budget -= self.incidence.size + _STEP_OVERHEAD
            set_colours = _scramble(self.incidence @ _scramble(colours) + self.kinds)
            colours = _scramble(colours) + set_colours @ self.incidence
            classes_before, classes = classes, len(set(colours.tolist()))
        return colours

    def individualise(self, colours: Colours, cell: int) -> Colours:
        """Gives the cell a colour of its own, and returns the refined colouring."""
        colours = colours.copy()
        colours[cell] ^= _SINGLED_OUT
        return self.refine(colours)

    def matches(self, chain: Sequence[tuple[Colours, int]], colours: Colours) -> Iterator[Permutations]:
        """Yields the symmetries that carry the chain's first colouring to `colours`."""
        if self.budget < 0:
            raise _OutOfBudgetError
        model, base = chain[0]
        if not np.array_equal(np.sort(model), np.sort(colours)):
            return
        if len(chain) > 1:
            for cell in np.flatnonzero(colours == model[base]).tolist():
                yield from self.matches(chain[1:], self.individualise(colours, cell))
            return
        image = np.empty(self.cells, dtype=np.uint16)
        image[np.argsort(model)] = np.argsort(colours)
        if self._sets_seen_from(image) == self.sets:
            yield image

    def _chain(self) -> list[tuple[Colours, int]]:
        """Returns ever finer colourings, each with the cell that is singled out next. The last has no two alike."""
        chain: list[tuple[Colours, int]] = []
        colours = self.refine(np.zeros(self.cells, dtype=np.uint64))
        while True:
            class_sizes = (colours[:, None] == colours).sum(axis=1)
            base = int(class_sizes.argmax())
            chain.append((colours, base))
            if class_sizes[base] == 1:
                return chain
            colours = self.individualise(colours, base)

    def group(self) -> tuple[Permutations, bool]:
        """Returns the group's elements, and whether they are all of it."""
        chain = self._chain()
        elements = identity(self.cells)
        generators: list[Permutations] = []
        for level in reversed(range(len(chain) - 1)):
            colours, base = chain[level]
            orbit = {base: elements[0]}
            for cell in np.flatnonzero(colours == colours[base]).tolist():
                if cell in orbit:
                    continue
                try:
                    found = next(self.matches(chain[level + 1 :], self.individualise(colours, cell)), None)
                except _OutOfBudgetError:
                    return elements, False
                if found is not None:
                    generators.append(found)
                    _extend_orbit(orbit, generators)
            if len(elements) * len(orbit) > self.most:
                return elements, False
            elements = np.concatenate([carrier[elements] for carrier in orbit.values()])
        return elements, True


def _extend_orbit(orbit: dict[int, Permutations], generators: Sequence[Permutations]) -> None:
    """Adds to an orbit all that the generators reach. It holds for each cell an element that carries the base there."""
    queue = list(orbit)
    for cell in queue:
        for generator in generators:
            if (image := int(generator[cell])) not in orbit:
                orbit[image] = generator[orbit[cell]]
                queue.append(image)
