"""Figures of awkward boards, at a column's width, can still be read."""

import itertools

import numpy as np
import pytest
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure

import plygraph
from plygraph import Variant, VariantError
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.page import Page
from plygraph.figures.charts.family import draw_family
from plygraph.figures.strategy.case_tree import panels_of, place_tree
from plygraph.games.variants.definition import from_keys
from tests.helpers.running import command

BARE = {"title": False, "legend": False, "note": False}


def words(figure):
    return [text.get_text() for text in figure.axes[0].texts if text.get_text()]


def drawn(figure, kind):
    return [collection for collection in figure.axes[0].collections if isinstance(collection, kind)]


@pytest.mark.parametrize(
    ("last", "explained"),
    [
        ({}, set()),
        ({"method": "proof", "checked": True}, {"word proof"}),
        ({"method": "proof", "checked": False}, {"unchecked"}),
        ({"method": "proof", "error": "out of time", "value": None}, {"open"}),
        ({"error": "too large", "value": None}, {"error"}),
        ({"value": None}, {"cut off"}),
    ],
)
def test_a_family_s_note_explains_just_the_words_in_its_grid(last, explained):
    counted = {"error": None, "method": "graph", "checked": None, "value": "X", "p_x": 0.6, "p_o": 0.3}
    members = [counted | {"sweep_grid": grid, "sweep_k": k} for grid in ("3x3", "3x4") for k in (2, 3)]
    page = Page(None)
    draw_family(page, [*members[:-1], members[-1] | last])
    note = page.figure.caption
    assert {word for word in ("word proof", "unchecked", "open", "error", "cut off") if word in note} == explained
    assert "X's lead" in note


@pytest.mark.parametrize("width", [3, 7])
def test_a_crowded_row_of_perfect_play_is_in_order_of_its_colour(width):
    graph = plygraph.solve("hyperbolic")
    places, edges = graph.layout("perfect-play", width=width), graph.edges
    keeps = graph.states.value.loc[edges.target].to_numpy() == "draw"
    shares = (edges.multiplicity * keeps).groupby(edges.source).sum() / edges.multiplicity.groupby(edges.source).sum()
    rows = [row for _, row in places.groupby("y") if len(row) > 100]
    assert len(rows) > 3
    for row in rows:
        in_order = shares.reindex(row.sort_values("x").index).dropna()
        assert in_order.is_monotonic_increasing and in_order.nunique() > 1


@pytest.mark.parametrize("grid", ["1x11", "11x1", "2x7"])
def test_an_edge_in_a_ring_reaches_the_frames_of_both_its_boards(grid):
    figure = Variant(grid=grid, k=3).draw("opening", width=3, **BARE)
    frames = [path.get_extents() for path in drawn(figure, PolyCollection)[0].get_paths()]
    edges = [edge for lines in drawn(figure, LineCollection) for edge in lines.get_segments()][: len(frames) - 1]
    for edge in edges:
        assert all(any(frame.padded(1.5).contains(*end) for frame in frames) for end in edge[[0, -1]])


@pytest.mark.parametrize(("tiling", "width", "least"), [([6, 4], 7, 25), ([6, 4], 3, 11), ([8, 4], 3, 11)])
@pytest.mark.quick_cases(1)
def test_no_mark_of_an_opening_is_a_speck(tiling, width, least):
    """`least` is in square points."""
    figure = Variant(tiling=tiling).draw("opening", width=width, **BARE)
    blots = [
        (centre, across * 72 * width / 2)
        for dots in drawn(figure, EllipseCollection)
        for centre, across in zip(dots.get_offsets(), dots.get_widths(), strict=True)
    ]
    cells = drawn(figure, PolyCollection)[1]
    marked = [path for path, fill in zip(cells.get_paths(), cells.get_facecolor(), strict=True) if fill[:3].min() < 0.5]
    assert len(marked) > 20
    for cell in marked:
        x, y = cell.vertices.T
        area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
        assert max([area, *(np.pi * r**2 for centre, r in blots if cell.contains_point(centre))]) > least


@pytest.mark.parametrize(
    "keys", [{"tiling": [6, 4]}, {"tiling": [8, 4]}, {"base": "hyperbolic"}, {"grid": "1x9", "k": 3}]
)
def test_a_move_s_label_is_legible_and_crosses_no_border(keys):
    figure = Variant(**keys).draw("moves", width=3, **BARE)
    figure.set_dpi(600)
    figure.draw_without_rendering()
    cells = drawn(figure, PolyCollection)[0]
    borders = [cells.get_transform().transform_path(path) for path in cells.get_paths()]
    labels = [text for text in figure.axes[0].texts if text.get_text()]
    assert len(labels) >= 2 * (len(borders) - 1)
    for text in labels:
        box = text.get_window_extent()
        assert text.get_fontsize() >= 5 and all(figure.bbox.contains(*corner) for corner in box.corners())
        assert not any(border.intersects_bbox(box, filled=False) for border in borders), text
    assert all(dots.get_widths().max() * 3 * 72 < 3 for dots in drawn(figure, EllipseCollection))


def adding_to(total, most):
    return [list(cells) for cells in itertools.combinations(range(1, most + 1), 3) if sum(cells) == total]


@pytest.mark.parametrize(
    "lines",
    [
        adding_to(15, 9),
        adding_to(14, 9),
        [list(line) for line in ["abc", "def", "aeg", "bdg", "afh", "cdh", "bfi", "cei", "ghi"]],  # Pappus
        [list(line) for line in ["abcd", "efgh", "dijf", "ahkj", "cilg"]],
    ],
)
def test_lines_that_can_all_be_straight_are_drawn_straight(lines):
    game = from_keys({"lines": lines}).game
    sketch = sketch_of(game)
    for line, stroke in zip(game.lines, sketch.strokes, strict=True):
        path = stroke.paths[0] @ (1, 1j)
        assert np.abs(np.diff(path)).sum() == pytest.approx(abs(path[-1] - path[0]), rel=1e-4)
        others = np.delete(sketch.centres @ (1, 1j), line)
        assert np.abs(path[:, None] - others).min() > sketch.radii[0] > 0.04


def test_three_numbers_that_add_to_15_are_drawn_as_the_magic_square():
    game = from_keys({"cells": list(range(1, 10)), "lines": adding_to(15, 9)}).game
    columns, rows = np.rint(2 * sketch_of(game).centres).astype(int).T
    square = np.zeros((3, 3), int)
    square[rows, columns] = list(map(int, game.names))
    assert {*square.sum(axis=0), *square.sum(axis=1), square.trace()} == {15}


def test_lines_that_cannot_be_straight_leave_the_cells_their_room():
    fano = from_keys({"lines": ["1-2-3", "1-4-5", "1-6-7", "2-4-6", "2-5-7", "3-4-7", "3-5-6"]}).game
    assert sketch_of(fano).radii.min() > 0.08 and not any(stroke.plain for stroke in sketch_of(fano).strokes)


def test_thumbnails_can_be_left_off(tmp_path):
    torus = Variant(base="torus")
    with_them, without = (torus.draw("board", width=3, thumbnails=wanted) for wanted in (True, False))
    assert "1–2–3" in words(with_them) and "1–2–3" not in words(without) and "small boards" not in without.caption
    assert without.get_figheight() < with_them.get_figheight() - 0.5
    options = ["--kind", "board", "--no-thumbnails", "--no-note", "--dpi", 30, "--out", tmp_path / "a.png"]
    assert "shows 1 of its 60 lines" in command("draw", "dodecahedron", *options).stdout
    with pytest.raises(VariantError, match="It is for 'board'"):
        torus.draw("position", thumbnails=False)


@pytest.mark.parametrize("width", [3, 7])
def test_a_sphere_s_labels_do_not_touch_and_its_example_keeps_off_the_rim(width):
    figure = Variant(base="dodecahedron").draw("board", width=width)
    discs = drawn(figure, EllipseCollection)
    centres = np.concatenate([dots.get_offsets() for dots in discs])
    radii = np.concatenate([dots.get_widths() for dots in discs]) * 72 * width / 2
    for one, other in itertools.combinations(range(len(radii)), 2):
        assert np.linalg.norm(centres[one] - centres[other]) > radii[one] + radii[other] + 1
    (example,) = (word for word in words(figure) if "×60" in word)
    assert "1" not in example.split()[0].split("–")


@pytest.mark.parametrize("base", ["flat", "hyperbolic", "sim"])
def test_labels_in_small_axes_can_be_read(base):
    variant, axes = Variant(base=base), Figure(figsize=(3, 1)).subplots(1, 3)
    first, second, *_ = variant.cells.index
    variant.draw("position", ax=axes[0], after=f"X{first}", labels={first: "p", second: "best"}, **BARE)
    assert [text.get_fontsize() >= 7 for text in axes[0].texts if text.get_text() in ("p", "best")] == [True, True]


def test_numbers_name_the_cells_where_there_are_no_moves():
    flat = Variant(base="flat")
    assert words(flat.draw("position", numbers=True, **BARE)) == list("123456789")
    assert words(flat.draw("position", numbers=True, after=".........", labels={5: "a"}, **BARE)) == list("12346789a")
    assert words(flat.draw("position", numbers=True, after="X9", **BARE)) == ["1"]


def test_all_the_lines_of_a_position_can_be_asked_for(tmp_path):
    def strokes(**options):
        figure = Variant(grid="3x4", k=3).draw("position", after="X1", **BARE, **options)
        return {path.tobytes() for lines in drawn(figure, LineCollection) for path in lines.get_segments()}

    assert len(strokes(lines="all") - strokes()) == 14
    assert command("draw", "fano", "--kind", "position", "--lines", "all", "--out", tmp_path / "a.svg").exit_code == 0


def test_a_square_board_that_is_given_as_lines_is_drawn_in_reading_order():
    lines = [[cell + 1 for cell in line] for line in from_keys({"grid": "4x4"}).game.lines]
    centres = sketch_of(from_keys({"cells": list(range(1, 17)), "lines": lines}).game).centres
    assert 3 * centres == pytest.approx(np.array([(x, y) for y in range(4) for x in range(4)]), abs=1e-6)


def test_short_branches_of_a_strategy_share_a_row():
    half = max(plygraph.prove("misere").argument.halves, key=lambda half: half.first.size)
    placed = place_tree(panels_of(half)[0], 8)
    branches = [(each.parent, each.row) for each in placed if each.panel.children]
    assert len(set(branches)) < len(branches)
    assert len(placed) / (1 + max(each.row for each in placed)) > 4
