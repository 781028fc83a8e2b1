"""Arrays of permutations of the cells: row g sends cell c to `elements[g, c]`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plygraph.games.position import cells_of

Permutations = NDArray[np.uint16]


def identity(cells: int) -> Permutations:
    """Returns the group that has only the identity."""
    return np.arange(cells, dtype=np.uint16)[None]


def _mask_type(elements: Permutations) -> Any:
    """Returns machine words where they hold every cell, and otherwise Python's integers, which have no limit."""
    return np.uint64 if elements.shape[1] <= 64 else object


def moved(elements: Permutations, mask: int) -> NDArray[Any]:
    """Returns the image of a set of cells under each permutation, as masks."""
    kind = _mask_type(elements)
    bits = np.ones(1, kind) << elements[:, cells_of(mask)].astype(kind)
    return np.asarray(bits.sum(axis=1, dtype=kind))


def stabiliser(elements: Permutations, sets: Iterable[int]) -> Permutations:
    """Returns the permutations that map this family of sets onto itself."""
    family = np.array(sorted(set(sets)), dtype=_mask_type(elements))
    for mask in family.tolist():
        images = moved(elements, mask)
        places = np.searchsorted(family, images) % len(family)  # an image past the end wraps, and matches nothing
        elements = elements[family[places] == images]
    return elements


def distinct(elements: Permutations) -> Permutations:
    """Returns each permutation once, in order, so with the identity first."""
    cells = elements.shape[1]
    if not cells:
        return elements[:1]
    # With the high byte first, rows sort as bytes just as they do as numbers.
    rows = np.ascontiguousarray(elements, ">u2").view(f"V{2 * cells}").ravel()
    return np.unique(rows).view(">u2").reshape(-1, cells).astype(np.uint16)
