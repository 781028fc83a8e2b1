"""A game's own picture in figures, and small graphs as boards."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb

import plygraph
from plygraph.figures import drawing
from plygraph.figures.boards.pictures import frame_of, patches_of
from plygraph.figures.subject import Additions, Subject


def covers(patches, x, y):
    return any(p.left < x < p.left + p.width and p.top < y < p.top + p.height for p in patches)


def test_blocks_join_their_like_neighbours_and_squares_do_not():
    picture = plygraph.Picture(blocks={"ab": "teal", "╷╵": "red"}, squares={"s": "#123"}).as_data()
    patches = list(patches_of(picture, ["aabss╷╷", "aa...╵╵"]))
    assert covers(patches, 1, 1) and covers(patches, 5.5, 1)
    assert not any(covers(patches, x, 0.5) for x in (2, 4, 6))
    assert {patch.colour for patch in patches} == {"#008080", "#ff0000", "#112233"}


def test_a_frame_is_open_at_its_exits():
    bars = list(frame_of(plygraph.Picture(exits=[(2, 1)]).as_data(), 3, 3))
    assert [covers(bars, x, 3.08) for x in (0.5, 1.5, 2.5)] == [True, False, True]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"discs": {"a": "url(x)"}}, "is no colour"),
        ({"discs": {"a": "red"}, "squares": {"ab": "red"}}, "two shapes"),
        ({"widths": {"a": 0.5}}, "no square, disc or block"),
        ({"cell_width": 0}, "more than 0"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused_before_solving(given, cause):
    class Drawn(plygraph.Rules):
        start, picture = 0, plygraph.Picture(**given)

        def moves(self, position, player):
            raise AssertionError

    with pytest.raises(plygraph.VariantError, match=cause):
        plygraph.solve(Drawn())


def test_a_stored_graph_keeps_its_picture(tmp_path):
    plygraph.solve("chomp").save(tmp_path / "chomp")
    figure = plygraph.load(tmp_path / "chomp").draw("opening")
    paints = np.concatenate([each.get_facecolor() for each in figure.axes[0].collections if len(each.get_facecolor())])
    assert np.isclose(paints[:, :3], to_rgb("#7b4a2d")).all(axis=1).any()


@pytest.mark.parametrize("game", ["hexapawn", "mu-torere"])
def test_small_graphs_are_boards_at_the_usual_width(game):
    source = plygraph.solve(game).source
    assert drawing.lay_out("layered", Subject(source, 480)).as_icons
    assert not drawing.lay_out("layered", Subject(source, 480, additions=Additions(boards=False))).as_icons
    page = drawing.page_for(game)
    assert drawing.paint("spring", page, source.game, drawing.lay_out("spring", Subject(source, 480))).icon


def test_a_long_solution_is_folded_into_rows_of_boards():
    source, page = plygraph.solve("hanoi").source, drawing.page_for("")
    scene = drawing.lay_out("spring", Subject(source, page.inner_width, additions=Additions(states="strategy")))
    assert scene.subtitle.startswith("A shortest solution.") and drawing.paint("spring", page, source.game, scene).icon
    assert np.abs(np.diff(scene.layout.points, axis=0)).sum(axis=1).tolist() == [1] * 31


def test_boards_that_are_asked_for_widen_the_page():
    graph = plygraph.solve("flat")
    assert graph.draw("layered", depth=3, width=3).get_figwidth() == 3
    assert graph.draw("layered", depth=3, width=3, boards=True).get_figwidth() > 7
    with pytest.raises(plygraph.VariantError, match="at most 600 states"):
        graph.draw("layered", boards=True)
