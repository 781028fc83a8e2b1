"""What a figure's colours say is true, and they all come from the theme that it is given."""

import dataclasses
import itertools
from collections import Counter

import numpy as np
import pytest
from matplotlib.collections import EllipseCollection, PolyCollection
from matplotlib.colors import to_hex

from plygraph.figures import drawing
from plygraph.figures.balloon import layout as balloon
from plygraph.figures.canvas.theme import LIGHT
from plygraph.figures.graphs import icons
from plygraph.figures.kinds import KINDS
from plygraph.figures.layered import layout as layered
from plygraph.games.variants.definition import from_keys, from_reference
from plygraph.graphs.placement import PlacementGraph
from plygraph.graphs.view import view_of
from tests.helpers import brute_force
from tests.helpers.expected import EXPECTED

# As docs/figures.md has them: vermilion, dark blue and pale grey.
DOCUMENTED = {"X wins": "#e0552f", "O wins": "#17498a", "draw": "#b3b7bd"}
WORDS = {"X": "X wins", "O": "O wins", "draw": "draw"}


def drawn(kind, name="flat", **options):
    return drawing.draw(PlacementGraph(from_reference(name).game), kind, **options).axes[0]


def legend(ax):
    """The colour of the sample that was drawn just before each of the three labels."""
    painted = sorted([*ax.collections, *ax.texts], key=lambda artist: artist.get_zorder())
    samples = {after.get_zorder(): one for one, after in itertools.pairwise(painted) if one in ax.collections}
    found = {}
    for text in reversed(ax.texts):
        if text.get_text() in DOCUMENTED and text.get_ha() == "left" and text.get_zorder() in samples:
            fill, edge = samples[text.get_zorder()].get_facecolor(), samples[text.get_zorder()].get_edgecolor()
            found[text.get_text()] = to_hex(edge[0] if to_hex(fill[0]) == "#ffffff" else fill[0])
    return found


def dots(ax):
    """How many dots have each colour, the legend's included."""
    found = Counter()
    for collection in ax.collections:
        if isinstance(collection, EllipseCollection):
            fills = np.broadcast_to(collection.get_facecolor(), (len(collection.get_offsets()), 4))
            found.update(to_hex(fill, keep_alpha=fill[3] < 1) for fill in fills)
    return found


@pytest.mark.parametrize("kind", ["opening", "layered", "balloon", "balloon3d", "flow"])
def test_the_legend_gives_each_value_its_documented_colour(kind):
    assert legend(drawn(kind)) == DOCUMENTED


@pytest.mark.parametrize("kind", ["layered", "balloon"])
def test_each_value_has_as_many_dots_as_states(kind):
    found, expected = dots(drawn(kind, "holed", legend=False, width=12)), EXPECTED["holed"]["summary"]
    assert {value: found[DOCUMENTED[words]] for value, words in WORDS.items()} == {
        value: expected[f"states_{value.lower()}"] for value in WORDS
    }


def test_each_frame_has_its_boards_value():
    _, _, facts = brute_force.solve({"grid": [3, 3]})
    ax = drawn("opening", legend=False, depth=3)
    (frames,) = [c for c in ax.collections if isinstance(c, PolyCollection) and len(c.get_paths()) == 54]
    states = {fact["state"]: fact["value"] for board, fact in facts.items() if board.count(".") >= 6}
    assert Counter(map(to_hex, frames.get_edgecolor())) == Counter(DOCUMENTED[WORDS[v]] for v in states.values())


def test_each_move_is_tinted_as_its_label_says():
    _, _, facts = brute_force.solve({"grid": [3, 3]})
    ax = drawn("moves", after="X1 O2 X3")
    (cells,) = [c for c in ax.collections if isinstance(c, PolyCollection) and len(c.get_paths()) == 9]
    values = {cell: facts["XOX" + "." * (cell - 3) + "O" + "." * (8 - cell)]["value"] for cell in range(3, 9)}
    assert len(set(values.values())) == 2
    assert {cell: to_hex(cells.get_facecolor()[cell]) for cell in values} == {
        cell: legend(ax)[WORDS[value]] for cell, value in values.items()
    }


def test_the_flows_last_bars_are_as_wide_as_each_outcome_is_likely():
    ax, expected = drawn("flow", legend=False), EXPECTED["flat"]["summary"]
    bars = [c for c in ax.collections if isinstance(c, PolyCollection) and len(c.get_paths()[0].vertices) == 5]
    lowest = max(bar.get_paths()[0].vertices[0, 1] for bar in bars)
    widths = {
        to_hex(bar.get_facecolor()[0]): np.ptp(bar.get_paths()[0].vertices[:, 0])
        for bar in bars
        if bar.get_paths()[0].vertices[0, 1] == lowest
    }
    # Only X can win on the ninth move, in 81,792 of the 9! orders.
    assert set(widths) == {DOCUMENTED["X wins"], DOCUMENTED["draw"]}
    ratio = 81_792 / 362_880 / expected["p_draw"]
    assert widths[DOCUMENTED["X wins"]] / widths[DOCUMENTED["draw"]] == pytest.approx(ratio)


@pytest.mark.parametrize("kind", KINDS)
def test_no_colour_outlives_its_theme(kind):
    """In a theme that has no red at all, nothing drawn has any."""

    def without_red(colour):
        if isinstance(colour, str):
            return "#00" + colour[3:]
        return (
            {k: without_red(c) for k, c in colour.items()} if isinstance(colour, dict) else [*map(without_red, colour)]
        )

    theme = dataclasses.replace(LIGHT, **{name: without_red(c) for name, c in dataclasses.asdict(LIGHT).items()})
    boards = {"perfect-play": "3x4", "net": "spherical"}  # a draw's perfect play has a colour map
    ax = drawn(kind, boards.get(kind, "holed"), theme=theme)
    colours = [colour for c in ax.collections for colour in (*c.get_facecolor(), *c.get_edgecolor())]
    colours += [text.get_color() for text in ax.texts] + [ax.figure.get_facecolor()]
    assert {to_hex(colour)[:3] for colour in colours} == {"#00"}


def test_layouts_give_coordinates_by_state_id():
    source = PlacementGraph(from_keys({"grid": "3x3"}).game)
    part = view_of(source, "X5 O1", 2)
    edges = source.table("edges").to_pandas()
    ids = [{source.find(part.root)}]
    for _ in range(2):
        ids.append(set(edges.target[edges.source.isin(ids[-1])]))
    in_rows = icons.in_rows(icons.board_graph(part), (1, 1)).coordinates
    hanging = balloon.balloon(part, balloon.spanning_tree(part), hanging=True).coordinates
    for found in (layered.coordinates(part), in_rows, hanging):
        assert found.ids.tolist() == sorted(set.union(*ids))
        heights = found.points[:, -1]
        assert [set(found.ids[heights == height]) for height in np.unique(heights)] == ids
