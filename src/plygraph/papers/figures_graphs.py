"""The notebook's graphs, each as it built them and under the true group, laid out by the same code."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from plygraph.figures import drawing
from plygraph.figures.boards import marks
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.panel import Panel, axes_in
from plygraph.figures.charts import chart_parts
from plygraph.figures.graphs import icons
from plygraph.figures.graphs.geometry import BLUNDER
from plygraph.figures.graphs.icon_graph import draw_icon_graph
from plygraph.figures.layered.drawing import draw_rows
from plygraph.figures.layered.layout import layered
from plygraph.figures.subject import Subject
from plygraph.games.board_game import with_placing
from plygraph.games.outcomes import SIGNS
from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.papers.claims_gustafson import FIRST_FEW
from plygraph.papers.contents import NOTEBOOK
from plygraph.papers.graphs import Graphs
from plygraph.papers.notebook import NotebookGraph
from plygraph.papers.panels import Drawing, captioned_grid, draw_squares, square_legend
from plygraph.support import phrases

_TITLES = {"flat": "Tic-tac-toe", "holed": "Centre removed", "thue-morse": "Thue–Morse turns"}
_REDUCTION = "The notebook drops a symmetric board only among one board's children, so a state may have several nodes."
_BARS = "A row too crowded for dots is drawn as bars."
_COLOUR = "Colour is the value under perfect play."


def _graph(graphs: Graphs, name: str, as_built: bool) -> Source:
    return graphs.notebook(name) if as_built else graphs.solved(name)


def _which(source: Source, depth: int | None = None) -> str:
    """Returns which of the two graphs this is, and its size."""
    view = view_of(source, depth=depth)
    size = f"{phrases.count(sum(view.sizes), source.noun)}, {phrases.count(sum(view.link_counts), 'edge')}"
    if isinstance(source, NotebookGraph):
        return f"As the notebook built it: {size}"
    return f"Under the true group (order {source.summary['symmetry_order']}): {size}"


def _note(source: Source, depth: int | None = None) -> str:
    note = f"{_which(source, depth)}."
    if isinstance(source, NotebookGraph):
        note += f" {_REDUCTION}"
    if depth is not None:
        note += f" Play after ply {depth} is left out."
    return note


def _first_moves(depth: int) -> str:
    return "The first move." if depth == 1 else f"The first {depth} moves."


def _whole_page(name: str, kind: str, as_built: bool, page: Page, graphs: Graphs) -> None:
    source, depth = _graph(graphs, name, as_built), 3 if kind == "opening" else None
    scene = drawing.lay_out(kind, Subject(source, page.inner_width, depth=depth))
    drawing.render(kind, page, source.game, replace(scene, note=f"{_COLOUR} {_note(source, depth)}", remarks=()))


def _few_moves(name: str, depth: int, page: Page, graphs: Graphs) -> None:
    sources = graphs.notebook(name), graphs.solved(name)
    shown = [icons.board_graph(view_of(source, depth=depth)) for source in sources]
    legend = marks.value_legend(page.theme, "frame", (value for graph in shown for value in graph.values.tolist()))
    if any(np.ptp(graph.values[graph.edges], axis=1).any() for graph in shown):
        legend += marks.blunder_legend(page.theme, [BLUNDER])
    note = f"Play after ply {depth} is left out."
    if shown[0].sizes == shown[1].sizes:
        note += " So far the two graphs are the same."
    boxes = captioned_grid(
        page,
        f"{_first_moves(depth)} A frame's colour is the value under perfect play.",
        [_which(source, depth) for source in sources],
        2 if depth == 1 else 1,
        icons.in_rows(shown[0], (1, 1)).height + 0.02,
        legend,
        note,
    )
    for box, source, graph in zip(boxes, sources, shown, strict=True):
        layout = icons.in_rows(graph, sketch_of(source.game).extent)
        draw_icon_graph(Panel(page, axes_in(page, box)), source.game, layout, "", "")


def _side_by_side(page: Page, graphs: Graphs) -> None:
    turns = {"flat": "Alternating turns", "thue-morse": "Thue–Morse turns"}
    sources = [_graph(graphs, name, as_built) for as_built in (True, False) for name in turns]
    legend = [
        *marks.value_legend(page.theme, "dot", SIGNS.values()),
        *marks.blunder_legend(page.theme, [BLUNDER]),
        marks.game_over_entry(page.theme),
        LegendEntry("ramp", page.theme.muted, "more edges (log scale)"),
    ]
    boxes = captioned_grid(
        page,
        "The whole graphs, a row for each ply.",
        [f"{turns[source.game.name]}\n{_which(source)}" for source in sources],
        2,
        0.88,
        legend,
        f"{_COLOUR} {_REDUCTION} {_BARS} Crowded edges are all drawn, by their density.",
    )
    for box, source in zip(boxes, sources, strict=True):
        draw_rows(Panel(page, axes_in(page, box)), source.game, layered(view_of(source)), "", "")


def _four_by_four(page: Page, graphs: Graphs) -> None:
    names, size = {"flat": "3x3", "4x4": "4x4"}, page.size
    rows = {
        f"{label}, {words}": graph(name, depth=FIRST_FEW).summary["states_per_ply"]
        for name, label in names.items()
        for words, graph in (
            ("nodes as the notebook built it", graphs.notebook),
            ("states under the true group", graphs.solved),
        )
    }
    side = 0.6 * page.inner_width
    body = page.open(
        "The first two moves, as the notebook built them.",
        side + (5.2 + 1.4 * len(rows)) * size,
        [*square_legend(page.theme), LegendEntry("line", page.theme.muted, "a move")],
        "Each ring, from the centre out, is one ply later. Play after ply 2, and the values, are left out of the "
        "pictures. The table counts the vertices in each graph up to each move.",
    )
    small = Box(body.left, body.top + 1.6 * size, body.width - side - size, side)
    for (name, label), box in zip(
        names.items(), (small, small._replace(left=body.right - side, width=side)), strict=True
    ):
        source = graphs.notebook(name, depth=2)
        layout = icons.in_rings(icons.board_graph(view_of(source)))
        page.text(box.left + box.width / 2, body.top + 0.5 * size, f"{label}: {source.summary['states']} vertices")
        scale, shift = box.fit(np.array([[0, 0], [1, 1]]))
        page.lines([shift + scale * path for path in layout.paths], page.theme.muted, 0.5)
        icon = 0.88 * scale * layout.icon
        for position, corner in zip(source.nodes, shift + scale * layout.centres - icon / 2, strict=True):
            draw_squares(page, with_placing(source.game), Box(corner[0], corner[1], icon, icon), position)
    table = chart_parts.label_rows(page, body.inset(top=side + 5.2 * size), list(rows), 0.5)
    for ply in range(1, FIRST_FEW + 1):
        x = table.left + table.width * ply / FIRST_FEW
        chart_parts.heading(page, x, table.top - size, f"after {phrases.count(ply, 'move')}", "right")
        for row, counts in enumerate(rows.values()):
            page.text(x, table.top + (row + 0.5) * 1.4 * size, f"{sum(counts[: ply + 1]):,}", align="right")
    page.lines([np.array([[body.left, table.top - 2], [body.right, table.top - 2]])], page.theme.muted, 0.5)


def frames(stem: str, new_page: Callable[[str], Page], graphs: Graphs) -> Iterator[Page]:
    """Yields the graph after one, two and three moves. They share one layout, so that no board moves."""
    as_built = stem.endswith(NOTEBOOK)
    source = _graph(graphs, "flat", as_built)
    layout = icons.in_rings(icons.board_graph(view_of(source, depth=3)))
    for depth in (1, 2, 3):
        whole, states = layout.graph, sum(layout.graph.sizes[: depth + 1])
        edges = int((whole.edges[:, 1] < states).sum())
        part = icons.BoardGraph(
            whole.ids[:states],
            whole.icons[:states],
            whole.layer[:states],
            whole.values[:states],
            whole.endings[:states],
            whole.edges[:edges],
            whole.turned[:edges],
        )
        shown = replace(layout, graph=part, centres=layout.centres[:states], paths=layout.paths[:edges])
        page = new_page(_title("flat", as_built))
        subtitle = f"{_first_moves(depth)} A frame's colour is the value under perfect play."
        draw_icon_graph(page, source.game, shown, subtitle, _note(source, depth))
        yield page


def _title(name: str, as_built: bool) -> str:
    return f"{_TITLES[name]}, {'as the notebook built it' if as_built else 'under the true group'}"


_WHOLE_PAGES = {
    "three-moves": ("flat", "opening"),
    "thue-morse-opening": ("thue-morse", "opening"),
    **{f"{name}-{kind}": (name, kind) for name in ("flat", "holed") for kind in ("layered", "balloon", "balloon3d")},
}
DRAWINGS: dict[str, Drawing] = {
    **{
        stem + NOTEBOOK if as_built else stem: (_title(name, as_built), partial(_whole_page, name, kind, as_built))
        for stem, (name, kind) in _WHOLE_PAGES.items()
        for as_built in (True, False)
    },
    "one-move": (_TITLES["flat"], partial(_few_moves, "flat", 1)),
    "holed-two-moves": (_TITLES["holed"], partial(_few_moves, "holed", 2)),
    "thue-morse-layered": ("Alternating and Thue–Morse turns", _side_by_side),
    "4x4-opening": ("The openings of 3x3 and 4x4", _four_by_four),
}
