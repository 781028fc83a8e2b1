"""A small graph with a board for each state."""

import numpy as np

from plygraph.figure import marks, style
from plygraph.figure.page import LegendEntry, Page
from plygraph.game.outcomes import UNFINISHED
from plygraph.game.rules import Game
from plygraph.layout.board import sketch_of
from plygraph.layout.icons import IconLayout
from plygraph.layout.layered import BLUNDER
from plygraph.layout.sketch import circle


def draw_icon_graph(page: Page, game: Game, layout: IconLayout, subtitle: str, note: str) -> None:
    graph, sketch = layout.graph, sketch_of(game)
    before, after = graph.values[graph.edges.T]
    kinds = np.where((before != after) & (before != UNFINISHED), BLUNDER, after)
    turned = graph.turned
    legend = marks.value_legend("frame", graph.values.tolist()) + marks.blunder_legend(kinds.tolist())
    legend += [LegendEntry("dotted", style.MUTED, "move, then a symmetry")] * bool(turned.any())
    legend += [marks.GAME_OVER] * bool(graph.endings.any())
    where = "Each ring, from the centre out, is one ply later." if layout.rings else ""
    body = page.open(
        subtitle,
        layout.height * page.inner_width,
        legend,
        f"{note} {where} {sketch.remark * bool(sketch.seams or sketch.has_rim)}",
    )
    scale, shift = body.fit(np.array([[0, 0], [1, layout.height]]))

    page.lines([shift + scale * (0.5 + radius * circle(180)) for radius in layout.rings[1:]], "#ebecee", 0.6)
    width = float(np.clip(0.03 * scale * layout.icon, 0.5, 1.3))
    for dotted in (True, False):
        chosen = sorted(np.flatnonzero(turned == dotted), key=lambda edge: kinds[edge] != BLUNDER)
        paths = [shift + scale * layout.paths[edge] for edge in chosen]
        page.lines(
            paths, marks.colours(kinds[chosen], style.EDGE_COLOURS), width * (1.25 if dotted else 1), dotted=dotted
        )
    centres = shift + scale * layout.centres
    marks.draw_icons(page, game, sketch, graph.positions, centres, scale * layout.icon, graph.values, graph.endings)
    if not layout.rings:
        for layer in range(len(graph.sizes)):
            ply = graph.positions[0].ply + layer
            y = centres[graph.layer == layer][0, 1]
            page.text(shift[0], y, f"ply {ply}", 0.92 * page.size, style.MUTED, "left")
