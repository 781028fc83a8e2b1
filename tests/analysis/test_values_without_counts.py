"""A solver that gives only values is enough to judge moves, compare games and draw the moves."""

from plygraph.analysis.compare import comparison_table, row_of
from plygraph.analysis.moves import judge
from plygraph.figures import drawing
from plygraph.games.game import Evaluation
from plygraph.games.position import Position
from plygraph.games.variants.definition import from_reference
from plygraph.graphs.placement import PlacementGraph
from plygraph.report import terminal
from plygraph.report.comparison import comparison_text


class ValuesAlone:
    """A solver that counts nothing and knows no lengths."""

    def __init__(self, values):
        self.game, self.values = from_reference("flat").game, values
        self.summary = {"value": "X", "plies_to_end": None}

    def evaluate_moves(self, position):
        legal = self.game.legal(position)
        return {self.game.board.names[cell]: Evaluation(self.values.get(cell, "O"), None) for cell in legal}

    def further_values(self, position):
        return {}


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
