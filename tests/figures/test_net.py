"""A net, glued by its letters, is the board again."""

import itertools

import networkx as nx
import numpy as np
import pytest
from matplotlib.path import Path

import plygraph
from plygraph.figures import drawing
from plygraph.figures.net import net_of
from plygraph.games.variants.definition import from_keys
from tests.helpers.browsers import of_the_test_group

BOARDS = [
    {"base": "spherical"},
    {"base": "hyperbolic"},
    {"base": "football"},
    {"base": "cube-surface"},
    {"base": "penrose"},
    pytest.param({"base": "hyperbolic-football"}, marks=pytest.mark.slow),
    pytest.param({"tiling": [3, 7], "rings": 2}, marks=pytest.mark.slow),
    pytest.param({"tiling": "4.6.10"}, marks=pytest.mark.slow),
]


def sides_of(corners):
    return [corners[[side - 1, side]] for side in range(len(corners))]


@pytest.mark.parametrize("keys", BOARDS, ids=str)
def test_gluing_the_letters_gives_the_board(keys):
    board = from_keys(keys).assembled(needs_lines=False).board
    net = net_of(board)
    cells = {cell: corners for piece in net.pieces for cell, corners in piece.cells.items()}
    tabs = {side: tab for piece in net.pieces for side, tab in piece.tabs.items()}
    assert sum(len(piece.cells) for piece in net.pieces) == len(cells) == len(board.names)

    # On the paper, two cells are joined where they have a side in the same place, or the same letter.
    middles = {(cell, side): ends.mean(axis=0) for cell in cells for side, ends in enumerate(sides_of(cells[cell]))}
    uncut = [pair for pair in itertools.combinations(middles, 2) if np.allclose(*map(middles.get, pair), atol=1e-3)]
    joined = [*uncut, *(cut.sides for cut in net.cuts)]
    assert len({cut.label for cut in net.cuts}) == len(net.cuts) and set(tabs) == {cut.sides[0] for cut in net.cuts}
    assert len({side for pair in joined for side in pair}) == 2 * len(joined), "no side is joined twice"
    glued = nx.Graph((one[0], other[0]) for one, other in joined)
    assert nx.utils.edges_equal(glued.edges, nx.Graph(board.neighbours(corners=False)).edges)
    for pair in joined:
        lengths = [np.linalg.norm(np.diff(sides_of(cells[cell])[side], axis=0)) for cell, side in pair]
        assert lengths == pytest.approx([1, 1], abs=1e-3), "these boards' sides are all alike, and so is their scale"

    # Joined face up, the ends of two sides meet crosswise. That must bring the board's own corners together.
    def is_anticlockwise(cell):
        x, y = cells[cell].T
        return x @ np.roll(y, -1) > y @ np.roll(x, -1)

    for (cell, side), (other, other_side) in joined:
        meets = other_side - 1 if is_anticlockwise(cell) == is_anticlockwise(other) else other_side
        assert board.corners[cell][side] == board.corners[other][meets]

    shapes = [*cells.values(), *tabs.values()]
    points = np.concatenate(shapes)
    probes = np.random.default_rng(0).uniform(points.min(axis=0), points.max(axis=0), (100_000, 2))
    assert sum(Path(shape).contains_points(probes).astype(int) for shape in shapes).max() == 1, "nothing overlaps"
    assert points[:, 0].min() > -1e-9 and points[:, 0].max() < net.width + 1e-9


def test_a_large_net_goes_on_to_further_pages_that_fit_on_paper(tmp_path):
    drawing.save(plygraph.draw("football", "net"), tmp_path / "net.pdf")
    pages = list(of_the_test_group("pypdfium2").PdfDocument(tmp_path / "net.pdf"))
    assert len(pages) > 1 and all(page.get_height() <= 10.5 * 72 for page in pages)
    words = " ".join(page.get_textpage().get_text_range() for page in pages).split()
    assert set(words) >= {str(cell) for cell in range(1, 33)}


def test_a_grid_has_no_net():
    with pytest.raises(plygraph.VariantError, match="needs a board of polygons"):
        plygraph.draw("flat", "net")
