"""What the solvers share, on boards of any size, and what is asked of a solver."""

import dataclasses

import pytest

from plygraph.analysis.compare import comparison_table, row_of
from plygraph.analysis.moves import judge
from plygraph.figures import drawing
from plygraph.games.boards import Grid
from plygraph.games.game import Evaluation
from plygraph.games.position import Position
from plygraph.games.symmetry import group_of
from plygraph.games.variants.definition import from_reference
from plygraph.graphs.placement import PlacementGraph
from plygraph.report import terminal
from plygraph.report.comparison import comparison_text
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


class ValuesAlone:
    """A solver that counts nothing and knows no lengths."""

    def __init__(self, values):
        self.game, self.values = from_reference("flat").game, values
        self.summary = {"value": "X", "plies_to_end": None}

    def evaluate_moves(self, position):
        legal = self.game.legal(position)
        return {self.game.board.names[cell]: Evaluation(self.values.get(cell, "O"), None) for cell in legal}


def test_moves_comparisons_and_figures_need_only_values():
    solver = ValuesAlone({0: "X", 1: "X", 2: "draw"})
    moves = judge(solver, Position())
    assert [(move.keeps_value, move.best) for move in moves[:4]] == [(True, None)] * 2 + [(False, False)] * 2
    assert judge(ValuesAlone({4: "X"}), Position())[4].best
    assert "With perfect play: X wins." in terminal.moves_text(solver.game, Position(), moves)

    row = row_of(solver)
    assert comparison_text([row]).splitlines()[-1].split() == ["flat", "X", "wins", *["-"] * 7]
    assert comparison_table([row]).states.isna().all()

    texts = [
        text.get_text() for text in drawing.draw(PlacementGraph(solver.game), "moves", solver=solver).axes[0].texts
    ]
    assert texts.count("O wins") == 6 + 1 and not any("★" in text for text in texts)
