"""Sets an argument's cases out in rows and columns, as a tree that reads from left to right and downwards.

A case's children stand in the columns to its right. Those with no children of their own share a row.
"""

from collections.abc import Sequence
from typing import NamedTuple

from plygraph.proof.argument.cases import ShownCase


class Placed(NamedTuple):
    case: ShownCase
    row: int
    column: int
    parent: int | None  # its index in the list
    hidden: int  # the cases beneath it that are left out


def columns_wanted(case: ShownCase) -> int:
    """With no row wrapped."""
    leaves = sum(not child.children for child in case.children)
    return 1 + max([leaves, *(columns_wanted(child) for child in case.children)])


def place_tree(first: ShownCase, columns: int, levels: int, most_rows: int) -> Sequence[Placed]:
    placed: list[Placed] = []

    def place(case: ShownCase, row: int, column: int, parent: int | None, level: int) -> int:
        """Returns the last row that it takes."""
        index, shown = len(placed), case.children if level < levels and column + 1 < columns else []
        placed.append(Placed(case, row, column, parent, case.size))
        free = column + 1
        for child in sorted(shown, key=lambda child: bool(child.children)):
            branches = bool(child.children) and level + 1 < levels and column + 2 < columns
            if free >= columns or (branches and free > column + 1):
                row, free = row + 1, column + 1
            if row >= most_rows:
                break
            row = place(child, row, free, index, level + 1 if branches else levels)
            free = columns if branches else free + 1
            placed[index] = placed[index]._replace(hidden=placed[index].hidden - 1 - child.size)
        return row

    place(first, 0, 0, None, 0)
    return placed
