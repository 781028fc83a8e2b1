"""Graph figures of impartial games, and rows in which every edge goes down."""

import pytest

import plygraph
from plygraph.figures.kinds import GRAPHS

CHOMP = plygraph.solve("chomp")


def texts(figure):
    return {text.get_text() for text in figure.axes[0].texts}


@pytest.mark.parametrize("kind", GRAPHS)
def test_each_position_is_drawn_once(kind):
    places = CHOMP.layout(kind).join(CHOMP.states.board)
    assert places.groupby("board").nunique().max().max() == 1
    assert len(places.drop_duplicates(list(places.columns[:-1]))) == places.board.nunique()
    figure = CHOMP.draw(kind, highlight="c2 b3")
    assert f"{places.board.nunique()} positions" in figure.caption
    assert "the player to move wins" in texts(figure) and "X wins" not in texts(figure)


def test_a_colour_that_depends_on_the_player_keeps_the_states_apart():
    bars = 7 * 6 * 5 // 6 - 1  # the staircases that fit in 3 by 4, but for the empty one
    assert f"{bars} positions" in CHOMP.draw(color="grundy").caption
    assert f"{bars} positions" in CHOMP.draw(color=CHOMP.states.grundy > 0).caption
    assert f"{len(CHOMP.states)} states" in CHOMP.draw(color="value").caption


class Steps(plygraph.Rules):
    """It is not impartial, and a state may be reached by games of different lengths."""

    start = 9

    def moves(self, position, player):
        return {str(step): position - step for step in ((1, 3) if player == "X" else (1, 2)) if step <= position}


@pytest.mark.parametrize("game", ["chomp", "wythoff", Steps()], ids=["boards", "dots", "partisan"])
@pytest.mark.parametrize("part", [{}, {"depth": 2}])
def test_every_edge_goes_down(game, part):
    graph = plygraph.solve(game)
    height = graph.layout("layered", **part).y
    edges = graph.edges[graph.states.ply[graph.edges.source].to_numpy() < part.get("depth", 99)]
    assert (height[edges.source].to_numpy() < height[edges.target].to_numpy()).all()
    figure = graph.draw("layered", **part)
    assert "sideways" not in figure.caption + " ".join(texts(figure))


def test_scores_are_coloured_on_a_scale_about_zero():
    figure = plygraph.draw("dots-and-boxes", "opening", depth=1, color="score")
    assert {"score", "−2", "0", "2"} <= texts(figure)
