"""A small graph with a board for each state."""

import numpy as np

from plygraph.figure import marks
from plygraph.figure.page import LegendEntry, Page
from plygraph.figure.theme import painted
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
    legend = marks.value_legend(page.theme, "frame", graph.values.tolist()) + marks.blunder_legend(
        page.theme, kinds.tolist()
    )
    if turned.any():
        legend.append(LegendEntry("dotted", page.theme.muted, "move, then a symmetry"))
    if graph.endings.any():
        legend.append(marks.game_over_entry(page.theme))
    remark = sketch.remark if sketch.seams or sketch.has_rim else ""
    where = "Each ring, from the centre out, is one ply later." if layout.rings else ""
    body = page.open(
        subtitle,
        layout.height * page.inner_width,
        legend,
        f"{note} {where} {remark}",
    )
    scale, shift = body.fit(np.array([[0, 0], [1, layout.height]]))

    page.lines([shift + scale * (0.5 + radius * circle(180)) for radius in layout.rings[1:]], page.theme.guide, 0.6)
    width = float(np.clip(0.03 * scale * layout.icon, 0.5, 1.3))
    for dotted in (True, False):
        chosen = sorted(np.flatnonzero(turned == dotted), key=lambda edge: kinds[edge] != BLUNDER)
        paths = [shift + scale * layout.paths[edge] for edge in chosen]
        page.lines(paths, painted(kinds[chosen], page.theme.edges), width * (1.25 if dotted else 1), dotted=dotted)
    centres = shift + scale * layout.centres
    marks.draw_icons(page, game, sketch, graph.positions, centres, scale * layout.icon, graph.values, graph.endings)
    if not layout.rings:
        for layer in range(len(graph.sizes)):
            ply = graph.positions[0].ply + layer
            y = centres[graph.layer == layer][0, 1]
            page.text(shift[0], y, f"ply {ply}", 0.92 * page.size, page.theme.muted, "left")
