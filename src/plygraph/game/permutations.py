"""Arrays of permutations of the cells: row g sends cell c to `elements[g, c]`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from plygraph.game.masks import cells_of

Permutations = NDArray[np.uint8]


def moved(elements: Permutations, mask: int) -> NDArray[np.uint64]:
    """The image of a set of cells under each permutation."""
    images: NDArray[np.uint64] = (np.uint64(1) << elements[:, cells_of(mask)]).sum(axis=1, dtype=np.uint64)
    return images


def keeping(elements: Permutations, sets: Iterable[int]) -> Permutations:
    """The permutations that map this family of sets onto itself."""
    family = np.array(sorted(set(sets)), dtype=np.uint64)
    for mask in family.tolist():
        images = moved(elements, mask)
        elements = elements[family[np.searchsorted(family, images) % len(family)] == images]
    return elements


def distinct(elements: Permutations) -> Permutations:
    """Each permutation once, in order, so with the identity first."""
    if not elements.shape[1]:
        return elements[:1]
    rows = np.ascontiguousarray(elements).view(f"V{elements.shape[1]}").ravel()
    return np.unique(rows).view(np.uint8).reshape(-1, elements.shape[1])
