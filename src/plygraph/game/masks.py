"""Sets of cells as bit masks: cell i is bit i."""

from collections.abc import Iterable


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << int(cell) for cell in set(cells))


def cells_of(mask: int) -> list[int]:
    """Returns the cells of a mask, in increasing order."""
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return cells
