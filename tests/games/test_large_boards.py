"""Symmetry works on boards of any size, though the enumerator has a limit."""

import dataclasses

import pytest

from plygraph.games.boards import Grid
from plygraph.games.position import Position
from plygraph.games.symmetry import group_of
from plygraph.games.variants.definition import from_reference
from plygraph.solvers.engine.problem import problem_of
from plygraph.support.errors import TooLargeError


def square(side, **changes):
    """Made without a variant, whose cells are limited."""
    board = Grid((side, side), 5)
    return dataclasses.replace(
        from_reference("flat").game, board=board, lines=board.lines, owners=("XO",) * len(board.lines), **changes
    )


@pytest.mark.parametrize("symmetry", ["geometric", "full"])
@pytest.mark.parametrize("side", [9, 17])
def test_symmetry_keeps_every_cell(side, symmetry):
    last = side * side - 1
    group = group_of(square(side, symmetry=symmetry))
    assert group.order == 8
    corners = {image.x.bit_length() - 1 for image in group.images(Position(1 << last))}
    assert corners == {0, side - 1, last - side + 1, last}
    assert group.canonical(Position(1 << last, 1 << last - 1)) == Position(1, 2)
    # A mark beside the last corner leaves no symmetry, and a hole in that corner leaves one mirror.
    assert group_of(square(side, symmetry=symmetry, start_marks=Position(1 << last - 1))).order == 1
    lines = tuple(line for line in Grid((side, side), 5).lines if last not in line)
    holed = {"holes": 1 << last, "lines": lines, "owners": ("XO",) * len(lines)}
    assert group_of(dataclasses.replace(square(side, symmetry=symmetry), **holed)).order == 2


def test_the_enumerator_has_its_own_limit():
    with pytest.raises(TooLargeError, match="81 cells, and 64 can be enumerated"):
        problem_of(square(9))
