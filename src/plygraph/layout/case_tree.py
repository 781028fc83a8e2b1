"""Sets an argument's cases out in rows and columns, as a tree that reads from left to right and downwards.

A case's children stand in order in the columns to its right. A *twig* is a case none of whose children has
children. Twigs share a row, each followed by its children, as far as they fit. A case that has too few columns to its
right is taken up again at the left, below the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

from plygraph.proof.argument.cases import ShownCase


class Placed(NamedTuple):
    case: ShownCase
    row: int
    column: int
    parent: int | None  # its index in the list
    is_put_off: bool  # whether its children are shown further down, where it stands again with no parent


def columns_wanted(case: ShownCase) -> int:
    """With no row wrapped."""
    leaves = sum(not child.children for child in case.children)
    return 1 + max([leaves, *(columns_wanted(child) for child in case.children)])


def is_twig(case: ShownCase) -> bool:
    return not any(child.children for child in case.children)


def place_tree(first: ShownCase, columns: int) -> Sequence[Placed]:
    """There must be two columns, if it has any children."""
    placed: list[Placed] = []
    roots, order = [first], {case: number for number, case in enumerate(first.everything())}

    def place(case: ShownCase, row: int, column: int, parent: int | None) -> int:
        """Returns the last row that it takes."""
        index, free = len(placed), column + 1
        placed.append(Placed(case, row, column, parent, False))
        for child in case.children:
            # Beside it, there must be room for its children, or for half as many as a whole row holds.
            branches = bool(child.children) and columns - column - 2 >= min(len(child.children), max(columns // 2, 2))
            width = 1 + len(child.children) if is_twig(child) else columns
            if free >= columns or (branches and free > column + 1 and free + width > columns):
                row, free = row + 1, column + 1
            if branches:
                row, free = place(child, row, free, index), free + width
            else:
                placed.append(Placed(child, row, free, index, bool(child.children)))
                roots.extend([child] * bool(child.children))
                free += 1
        return row

    row = -1
    while roots:
        row = place(roots.pop(0), row + 1, 0, None)
        roots.sort(key=order.__getitem__)
    return placed
