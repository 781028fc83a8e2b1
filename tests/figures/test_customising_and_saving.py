"""A user's own colours, games, subsets and positions on the figures, and the files that they are saved as."""

import threading
import warnings

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

import plygraph
from plygraph import Variant, VariantError
from plygraph.figures import drawing
from plygraph.figures.canvas import fonts
from plygraph.figures.canvas.theme import DARK, LIGHT
from plygraph.figures.subject import Additions, Subject
from plygraph.support.errors import PlygraphWarning
from tests.helpers.running import command

GRAPHS = ["layered", "balloon", "balloon3d", "opening"]
RED, BLUE = "#ff0000", "#0000ff"


@pytest.fixture(scope="module")
def flat():
    return plygraph.solve("flat")


def texts(figure):
    return " ".join(text.get_text() for text in figure.axes[0].texts)


def pixels(figure, dpi=150):
    figure.set_dpi(dpi)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[:, :, :3] / 255


def shows(image, ax, point, colour, within=2):
    """Whether the colour is within so many pixels of a point of the axes."""
    x, y = np.rint(ax.transData.transform(point)).astype(int)
    patch = image[max(len(image) - y - within, 0) : len(image) - y + within, max(x - within, 0) : x + within]
    return bool((np.abs(patch - to_rgb(colour)).max(axis=2) < 0.2).any())


def lit(graph, highlight):
    subject = Subject(graph.source, 480, additions=Additions(highlight=highlight))
    return drawing.lay_out("layered", subject).highlight


@pytest.mark.parametrize("kind", GRAPHS)
def test_a_state_has_its_own_colour_at_the_place_that_layout_gives(flat, kind):
    places = flat.layout(kind)
    assert list(places) == list("xyz" if kind == "balloon3d" else "xy") and places.index.name == "id"
    chosen, within = flat.state("X5"), 36 if kind == "opening" else 2  # an icon's colour is in its frame
    figure = flat.draw(kind, color=flat.states.id == chosen, cmap={True: RED, False: BLUE}, states=flat.states.ply < 2)
    image, ax = pixels(figure), figure.axes[0]
    for state in flat.states.id[flat.states.ply == 1]:
        assert shows(image, ax, places.loc[state, ["x", "y"]], RED if state == chosen else BLUE, within)
    assert not shows(image, ax, places.loc[flat.state("X5 O1"), ["x", "y"]], BLUE, within)
    assert "Only 4 of the states are kept, with the 3 edges" in texts(figure)


def test_stock_figures_have_those_coordinates_too_and_users_draw_on_top(flat):
    sheet = Figure(figsize=(9, 5))
    ax = sheet.subplots(1, 2)[1]
    flat.draw("balloon", ax=ax)
    places, won = flat.layout("balloon"), flat.state("X5 O2")
    assert shows(pixels(sheet), ax, places.loc[won], LIGHT.x)
    ax.scatter(*places.loc[won], c="#00ff00")
    assert shows(pixels(sheet), ax, places.loc[won], "#00ff00")
    assert flat.layout("layered").y.tolist() == flat.states.ply.tolist()
    assert not np.allclose(flat.layout("balloon3d").x, flat.layout("balloon3d", view=(90, 30)).x)


def test_a_column_that_the_user_added_gets_a_bar_or_a_legend():
    graph = plygraph.solve("holed")
    graph.states["mine"] = graph.states.ply * 10
    graph.states["$side$"] = np.where(graph.states.ply % 2, "odd", "even")
    assert "mine 0 20 40 60 80" in texts(graph.draw(color="mine"))
    assert "$side$: even odd" in texts(graph.draw("balloon", color="$side$"))
    assert "p_reach (log scale)" in texts(graph.draw(color=(10.0**-graph.states.ply).rename("p_reach")))
    assert "no value" in texts(graph.draw(color=pd.Series({0: 1.0, 1: 2.0})))


def test_crowded_states_are_given_their_mean_and_the_figure_says_so():
    graph = plygraph.solve("hyperbolic")
    places = graph.layout("layered")
    row = places[places.y == 8].sort_values("x")
    alternating = pd.Series(np.arange(len(row)) % 2, row.index, float)
    figure = graph.draw("layered", color=alternating, cmap="gray")
    assert "their mean" in texts(figure)
    assert shows(pixels(figure), figure.axes[0], row.iloc[len(row) // 4], "#808080", within=1)


def test_a_game_and_a_proof_are_lit_up(flat):
    game = lit(flat, "X5 O1 X9")
    assert game.states.tolist() == [flat.state(moves) for moves in ("", "X5", "X5 O1", "X5 O1 X9")]
    assert game.moves == ["", "X5", "O1", "X9"]
    assert lit(flat, [0, 1, 700]).edges.tolist() == [[0, 1]]

    variant = Variant(grid="3x4", k=3)
    graph = plygraph.solve(variant)
    proof = lit(graph, plygraph.prove(variant).proved)
    states, out = graph.states.loc[proof.states], pd.Series(proof.edges[:, 0]).value_counts()
    assert set(states.value) == {"X"} and set(states.outcome.dropna()) == {"X"}
    assert set(out[states.id[states.to_move == "X"]]) == {1}
    replies = states.id[states.to_move == "O"]
    assert out[replies].tolist() == graph.edges.source.value_counts()[replies].tolist()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"color": "p_raech"}, "Did you mean 'p_reach'"),
        ({"color": "board"}, "765 different values"),
        ({"color": [1, 2]}, "nor a Series by id"),
        ({"color": "ply", "cmap": "virdis"}, "Did you mean 'viridis'"),
        ({"states": [9000]}, "no state 9000"),
        ({"states": []}, "keeps none"),
        ({"states": [True, False]}, "2 entries"),
        ({"highlight": "X5 O5"}, "cell 5 is taken"),
        ({"highlight": [700], "depth": 1}, "none of its states"),
        ({"theme": "blue"}, "unknown theme"),
        ({"view": (0, 20)}, "It is for 'balloon3d'"),
        ({"kind": "balloon3d", "view": "up"}, "azimuth"),
        ({"kind": "flow", "color": "ply"}, "no meaning for 'flow'"),
        ({"kind": "position", "after": "X1", "labels": {"10": "a"}}, "labels: there is no cell"),
        ({"kind": "position", "after": "X........", "numbers": True}, "no order"),
        ({"kind": "position", "shade": {"1": "nope"}}, "not a colour"),
        ({"after": 765}, "ids run from 0 to 764"),
    ],
)
def test_mistakes_are_named(flat, options, words):
    with pytest.raises(VariantError, match=words):
        flat.draw(**options)


def test_a_proof_of_another_game_is_refused(flat):
    with pytest.raises(VariantError, match="another game"):
        flat.draw(highlight=plygraph.prove("holed"))


def test_the_dark_theme_and_a_caption_in_place_of_the_note(flat):
    figure = flat.draw("balloon", theme="dark", note=False)
    assert tuple(pixels(figure, 30)[0, 0]) == pytest.approx(to_rgb(DARK.paper))
    assert "765 states" in figure.caption and "765 states" not in texts(figure)


def test_a_position_is_any_arrangement_on_any_board_and_solves_nothing():
    variant = Variant(grid="16x16", k=5)
    figure = variant.draw("position", after="X1 X2 X3 X4 X5 O256", labels={"40": "$a$"}, shade={100: "#00ff00"})
    image, ax, cells = pixels(figure), figure.axes[0], variant.cells[["x", "y"]]
    assert shows(image, ax, cells.loc["1"] + 0.2, LIGHT.x) and shows(image, ax, cells.loc["256"] + [0.28, 0], LIGHT.o)
    assert shows(image, ax, cells.loc["2"] + [0.5, 0], LIGHT.ink, 1), "the completed line"
    assert shows(image, ax, cells.loc["100"], LIGHT.tint("#00ff00", 0.45)) and "$a$" in texts(figure)
    numbered = Variant(grid="3x3").draw("position", after="9 1 5", numbers=True, title=False, legend=False)
    assert texts(numbered) == "1 2 3"


def test_a_finished_board_shows_its_line(flat):
    assert "completed line" in texts(flat.draw("board", after="X1 O4 X2 O5 X3"))
    assert "completed line" not in texts(flat.draw("board", after="X1 O4"))


@pytest.mark.parametrize(
    ("arguments", "frames"),
    [
        (["--kind", "balloon", "--highlight", "X1 O2 X3"], 4),
        (["--kind", "layered", "--depth", 4], 5),
        (["--kind", "position", "--after", "X1 O2"], 3),
        pytest.param(
            ["--kind", "balloon3d", "--depth", 1, "--no-note", "--no-legend", "--no-title"], 48, marks=pytest.mark.slow
        ),
    ],
)
@pytest.mark.quick_cases(1)
def test_animations_have_a_frame_for_each_step(arguments, frames, tmp_path):
    assert command("draw", "holed", *arguments, "--dpi", 40, "--out", tmp_path / "a.gif").exit_code == 0
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.n_frames == frames and animation.convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_a_saved_pdf_has_no_type_3_font(flat, tmp_path):
    flat.draw("board").savefig(tmp_path / "a.pdf")
    data = (tmp_path / "a.pdf").read_bytes()
    assert b"/Type3" not in data and b"/FontFile2" in data


def test_a_users_settings_do_not_reach_the_commands_files(tmp_path):
    command("draw", "holed", "--kind", "board", "--dpi", 40, "--out", tmp_path / "a.png")
    with matplotlib.rc_context({"path.sketch": (3, 50, 2), "savefig.transparent": True}):
        command("draw", "holed", "--kind", "board", "--dpi", 40, "--out", tmp_path / "b.png")
        assert matplotlib.rcParams["savefig.transparent"]
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_threads_leave_the_global_settings_as_they_were(tmp_path):
    before, variant = dict(matplotlib.rcParams), Variant(grid="2x2")
    paths = [tmp_path / f"{number}.pdf" for number in range(6)]
    threads = [threading.Thread(target=variant.draw().savefig, args=[path]) for path in paths]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    assert dict(matplotlib.rcParams) == before and all(path.exists() for path in paths)


def test_characters_that_no_font_has_give_one_warning(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "_installed", list)
    monkeypatch.setattr(fonts, "_family_with", fonts._family_with.__wrapped__)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Variant(lines=[["東", "南", "西"]], title="井字棋").draw().savefig(tmp_path / "a.png", dpi=30)
    assert [warning.category for warning in caught] == [PlygraphWarning]


def test_opening_names_moves_fills_a_column_and_warns_of_specks():
    graph = plygraph.solve("hyperbolic")
    assert len(graph.layout("opening", width="3.2in")) == 1 + 2 + 19
    assert "13" in texts(graph.draw("opening", title=False, note=False, legend=False)).split()
    with pytest.warns(PlygraphWarning, match="too small to read"):
        graph.draw("opening", after="X1 O13 X4", depth=2)


def test_perfect_play_of_a_draw_shows_how_easily_it_is_lost(flat):
    shares = drawing.lay_out("perfect-play", Subject(flat.source, 480)).overlay.colouring.values
    # After a corner only the centre draws; after the centre, the four corners; after an edge, four cells.
    assert shares[0] == 1 and sorted(shares[1:4]) == [1 / 8, 4 / 8, 4 / 8]


@pytest.mark.parametrize("form", [pd.Series, list, np.array, lambda mask: mask.astype(float)])
def test_a_mask_may_be_of_zeros_and_ones(form, flat):
    """The first three plies have 1, 3 and 12 states."""
    assert "Only 16 of the states" in flat.draw(states=form((flat.states.ply < 3).astype(int))).caption
    with pytest.raises(VariantError, match="ids or a mask"):
        flat.draw(states=[0, 1, 1, 0])
