"""A small graph with a board for each state."""

import itertools
from collections.abc import Mapping

import numpy as np
from matplotlib.colors import to_rgba

from plygraph.figures.boards import marks, pieces
from plygraph.figures.boards.sketch import circle
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.graphs.colours import colours_of
from plygraph.figures.graphs.geometry import BLUNDER
from plygraph.figures.graphs.icon_frames import draw_icons, frame_width, icon_frame, placing
from plygraph.figures.graphs.icons import BoardGraph, IconLayout, shape_of
from plygraph.figures.graphs.overlay import Overlay
from plygraph.figures.graphs.painting import Drawn, Edges, Label, back_edges_entry, draw_back_edges
from plygraph.games.game import Game
from plygraph.games.outcomes import UNFINISHED
from plygraph.support.arrays import Array

_LEAST_LABEL = 6.0  # points
_LABELLED_EDGES = 400
_STEP = 2.0  # points, between those places on an edge that a label must keep clear of
_LABEL_PLACES = (0.72, 0.6, 0.84, 0.48, 0.36, 0.24)  # along an edge, in the order in which they are tried


def _finely(path: Array) -> Array:
    """Returns points at even steps along a path."""
    lengths = np.r_[0, np.cumsum(np.hypot(*np.diff(path, axis=0).T))]
    steps = np.linspace(0, lengths[-1], max(int(lengths[-1] / _STEP), 2))
    return np.column_stack([np.interp(steps, lengths, coordinate) for coordinate in path.T])


def _move_labels(page: Page, names: Mapping[int, str], paths: Mapping[int, Array], icons: Array) -> list[Label]:
    """Returns a label for each of some edges that has a place clear of the icons, the other edges and other labels.

    `paths` are those of all the edges, and `icons` has the middle and half the size of each.
    """
    fine = {edge: _finely(path) for edge, path in paths.items()}
    owners = np.repeat(list(fine), [len(points) for points in fine.values()])
    points, boxes, labels = np.concatenate(list(fine.values())), icons, []
    for edge, name in names.items():
        others, own = points[owners != edge], fine[edge]
        for size, share in itertools.product((max(0.85 * page.size, _LEAST_LABEL), _LEAST_LABEL), _LABEL_PLACES):
            half = np.array([page.measure(name, size) / 2 + 0.25 * size, 0.5 * size])
            x, y = spot = own[round(share * (len(own) - 1))]
            covers_a_box = (np.abs(boxes[:, :2] - spot) < boxes[:, 2:] + half).all(axis=1).any()
            if not covers_a_box and not (np.abs(others - spot) < half).all(axis=1).any():
                boxes = np.vstack([boxes, [x, y, *half]])
                labels.append((x, y, name, size))
                break
    return labels


def _draw_slides(page: Page, game: Game, graph: BoardGraph, links: Array, centres: Array, size: float) -> None:
    """Draws on each board the slide that made it, from the first parent that needs no symmetry."""
    arrivals = {graph.edges[edge, 1]: game.move(graph.moves[edge]) for edge in links[::-1]}
    if slides := {state: move for state, move in arrivals.items() if move.left is not None}:
        sketch, scale, shifts = placing(game, centres, size)
        for state, move in slides.items():
            pieces.draw_slide(page, sketch, scale, shifts[state], move, page.theme.ink, is_made=True)


def _explain(page: Page, game: Game, layout: IconLayout) -> None:
    """Adds the remarks that tell how to read the rings, the edges' names and the icons."""
    if layout.rings:
        page.remark("Each ring, from the centre out, is one ply later.")
    if layout.graph.moves:
        name = "a cell that its move takes" if game.only_places else "its move"
        page.remark(f"Where there is room, an edge names {name}.")
    if game.board and not game.only_places and "ply" not in page.wording:
        page.remark("X is to move at even plies, and O at odd ones.")
    page.remark(shape_of(game).remark)


def draw_icon_graph(
    page: Page, game: Game, layout: IconLayout, subtitle: str, note: str, overlay: Overlay | None = None
) -> Drawn:
    graph, theme = layout.graph, page.theme
    colours = colours_of(page, graph.values, overlay)
    shown, legend = colours.shown, colours.legend("frame")
    before, after = graph.values[graph.edges.T]
    is_blunder = before != after if graph.blunders is None else graph.blunders
    kinds, turned = np.where(is_blunder & (before != UNFINISHED), BLUNDER, after), graph.turned
    edge_paints = colours.strokes(graph.edges[:, 1])
    if colours.are_values:
        edge_paints[kinds == BLUNDER] = to_rgba(theme.blunder)
        legend += marks.blunder_legend(theme, kinds[~graph.is_back_edge].tolist())
    legend += back_edges_entry(page, graph.is_back_edge.sum())
    turned = turned & ~graph.is_back_edge
    if turned.any():
        then = "a symmetry" if game.has_real_positions else "perhaps a symmetry"
        legend.append(LegendEntry("dotted", theme.muted, f"move, then {then}"))
    if graph.endings.any():
        legend.append(marks.game_over_entry(theme))
    if any(icon.faded for icon in graph.icons):
        legend.append(pieces.oldest_entry(page))
    _explain(page, game, layout)
    body = page.open(subtitle, layout.height * page.inner_width, legend, note)
    scale, shift = body.fit(np.array([[0, 0], [1, layout.height]]))
    page.use_coordinates(scale, shift)

    page.lines([shift + scale * (0.5 + radius * circle(180)) for radius in layout.rings[1:]], theme.guide, 0.6)
    size, centres, paths = scale * layout.icon, page.at(layout.centres), [*map(page.at, layout.paths)]
    width, edges = float(np.clip(0.03 * size, 0.5, 1.3)), np.flatnonzero(shown[graph.edges].all(axis=1))
    width *= layout.edge_weight
    links = edges[~graph.is_back_edge[edges]]
    draw_back_edges(page, [paths[edge] for edge in edges[graph.is_back_edge[edges]]])
    for dotted in (True, False):
        chosen = sorted(links[turned[links] == dotted], key=lambda edge: kinds[edge] != BLUNDER)
        page.lines(
            [paths[edge] for edge in chosen], edge_paints[chosen], width * (1.25 if dotted else 1), dotted=dotted
        )
    if shown.any():
        boards = list(itertools.compress(graph.icons, shown))
        draw_icons(page, game, boards, centres[shown], size, colours.fills(shown), graph.endings[shown])
    if graph.moves:
        _draw_slides(page, game, graph, links[~turned[links]], centres, size)
    half = icon_frame(game, size).max(axis=0) + frame_width(size) / 2
    labels = []
    if graph.moves and 0 < len(links) <= _LABELLED_EDGES:
        boxes = np.column_stack([centres, np.tile(half, (len(centres), 1))])
        names = {edge: graph.moves[edge] for edge in links.tolist()}
        labels = _move_labels(page, names, {edge: paths[edge] for edge in edges.tolist()}, boxes)
    for label in labels:
        page.label(*label)
    if not layout.rings:
        for layer in range(len(graph.sizes)):
            ply = graph.top + layer
            y = centres[graph.layer == layer][0, 1]
            page.text(shift[0], y, f"{page.wording.get('ply', 'ply')} {ply}", 0.92 * page.size, theme.muted, "left")

    def route(some: Edges) -> list[Array]:
        wanted = set(map(tuple, some.states.tolist()))
        return [path for path, edge in zip(paths, graph.edges.tolist(), strict=True) if tuple(edge) in wanted]

    return Drawn(route, icon=size, labels=labels)
