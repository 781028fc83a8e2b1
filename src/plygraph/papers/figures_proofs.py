"""Our own proofs of Chen and Suri's three theorems, to set beside theirs."""

from plygraph.explain.placement.arguing import argue_all_but, search_and_argue
from plygraph.figures.canvas.page import Page
from plygraph.figures.strategy.drawing import draw_strategy
from plygraph.figures.strategy.scene import of_argument
from plygraph.games.board_game import PlacingRules
from plygraph.games.notation.placements import read_position
from plygraph.papers.graphs import Graphs
from plygraph.papers.panels import Drawing
from plygraph.proof.certificate import Claim
from plygraph.proof.proving import Budget


def _whole_game(page: Page, game: PlacingRules, claim: str) -> None:
    scene = of_argument(search_and_argue(game, game.start, Budget(threads=1)))
    draw_strategy(page, game, scene.layout, claim, scene.note)


def _theorem_1(page: Page, graphs: Graphs) -> None:
    game = graphs.solved("hyperbolic", banned_openings=None).game
    _whole_game(page, game, "If X may open at the centre, X wins after any reply.")


def _theorem_2(page: Page, graphs: Graphs) -> None:
    game, claim = graphs.solved("hyperbolic").game, Claim("X", "make", None)
    halves = [
        (f"After {opening}", argue_all_but(game, read_position(game, opening), claim, [game.cell("13")], prefix))
        for opening, prefix in (("X1", "A"), ("X2", "B"))
    ]
    note = "The other openings are symmetric to these. O's reply at 13 is in no case."
    draw_strategy(page, game, halves, "X wins unless O answers at the centre.", note)


def _theorem_3(page: Page, graphs: Graphs) -> None:
    _whole_game(page, graphs.solved("hyperbolic").game, "With the centre banned at first, neither player need lose.")


DRAWINGS: dict[str, Drawing] = {
    "theorem-1-proof": ("A proof of Theorem 1", _theorem_1),
    "theorem-2-proof": ("A proof of Theorem 2", _theorem_2),
    "theorem-3-proof": ("A proof of the draw in Theorem 3", _theorem_3),
}
