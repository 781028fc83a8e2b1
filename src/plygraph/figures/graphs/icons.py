"""Lays out a small graph whose states are drawn as boards: in rows or in rings, ordered by Graphviz."""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from plygraph.figures.boards.sketch import Points, ease
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.boards.text_icons import text_setting
from plygraph.figures.graphs.geometry import Coordinates, back_edge_paths
from plygraph.games.board_game import with_cells
from plygraph.games.game import Game, Icon
from plygraph.games.position import cells_of
from plygraph.graphs.view import View, joined
from plygraph.support.arrays import Array

_RING_SPREAD = 1.15  # a little over 1, so that the outer rings, which have more edges, lie further apart
_PITCH = 1.17  # from one icon's centre to the next, in icon sizes
_LEGIBLE_MARK = 3.1  # points of radius
_LEGIBLE_SHAPE = 4.2  # points for each row of a text that is all marks and shapes
_NO_LETTERS = " \n.·•XO─│"
LEGIBLE_TEXT, LEGIBLE_ROW = 14.0, 6.5  # points, across an icon and for each row of its text


class IconShape(NamedTuple):
    extent: tuple[float, float]  # width and height, with the larger as 1
    legible: float  # the least size, in points, at which it can be read
    roomy: float  # and at which its smallest cells can be read with ease
    remark: str = ""  # what a reader must be told to read it


@dataclass(frozen=True)
class BoardGraph:
    """States as the icons to show, numbered through all layers."""

    ids: Array
    icons: list[Icon]
    layer: Array
    values: Array
    endings: Array
    edges: Array  # [edge, (source, target)]
    turned: Array  # for each edge, whether the target is shown as a symmetric image of what the move makes
    moves: Sequence[str] = ()  # for each edge, one that makes it from its source as that is shown
    top: int = 0  # the ply of the first layer
    blunders: Array | None = None  # for each edge; by default, whether its ends have different values

    @property
    def sizes(self) -> list[int]:
        return list(np.bincount(self.layer).tolist())

    @property
    def is_back_edge(self) -> Array:
        """Whether each edge goes back or sideways."""
        return np.asarray(self.layer[self.edges[:, 1]] <= self.layer[self.edges[:, 0]])

    @property
    def links(self) -> Array:
        """The edges that go forwards."""
        return np.asarray(self.edges[~self.is_back_edge])


@dataclass(frozen=True)
class IconLayout:
    """Where a graph's icons go, in units of the picture's width."""

    graph: BoardGraph
    centres: Points
    paths: list[Points]
    icon: float
    height: float
    rings: list[float]  # each layer's radius; empty for rows
    edge_weight: float = 1  # of the usual width

    @property
    def coordinates(self) -> Coordinates:
        return Coordinates(self.graph.ids, self.centres)

    def places(self, view: View | None) -> Coordinates:
        return self.coordinates

    @property
    def tangled(self) -> bool:
        """Whether so many edges run far round the rings that they can't be followed."""
        if not self.rings:
            return False
        ends = ((self.centres - 0.5) @ (1, 1j))[self.graph.links[self.graph.links[:, 0] > 0]]
        return bool((np.abs(np.angle(ends[:, 0] / ends[:, 1])) > np.pi / 2).sum() > 4)


def board_graph(view: View) -> BoardGraph:
    """Returns a view's states as icons.

    Each state is shown as the position that follows from the most of its parents, as they are shown.
    """
    game = view.game
    radii = sketch_of(with_cells(game)).radii if game.board else np.empty(0)

    def room(position: Any) -> float:
        marks = game.icon(position).marks
        return 0 if marks is None else round(float(radii[cells_of(marks.taken)].sum()), 6)

    def shown_state(position: Any) -> Any:
        return view.shown_for(np.array(view.source.find(position))).item()

    least = functools.cache(game.canonical if view.stand_ins is None else shown_state)
    moves = functools.cache(game.moves)
    shown = [view.root]
    for layer in view.layers[1:]:
        children: dict[Any, Counter[Any]] = {}
        for parent in shown[view.starts[layer - 1] :]:
            for child in moves(parent).values():
                children.setdefault(least(child), Counter())[child] += 1
        for candidates in (children[least(position)] for position in view.positions(layer)):
            shown.append(max(candidates, key=lambda child: (candidates[child], room(child))))

    @functools.cache
    def moves_by_state(parent: Any) -> dict[Any, list[tuple[str, Any]]]:
        grouped: dict[Any, list[tuple[str, Any]]] = {}
        for move, made in moves(parent).items():
            grouped.setdefault(least(made), []).append((move, made))
        return grouped

    def looks_alike(one: Any, other: Any) -> bool:
        return bool(one == other or (view.stand_ins is not None and game.icon(one) == game.icon(other)))

    def move_between(parent: Any, child: Any) -> tuple[bool, str]:
        """Returns whether it may need a symmetry, and its name."""
        alike = [(not looks_alike(made, child), move) for move, made in moves_by_state(parent)[least(child)]]
        is_turned, move = min(alike, key=lambda each: each[0])
        return is_turned or not game.has_real_positions, move

    edges = np.column_stack(joined(map(view.edges, view.layers))[:2])
    values = view.all_values()
    between = [move_between(shown[one], shown[other]) for one, other in edges]
    return BoardGraph(
        ids=view.all_ids(),
        icons=list(map(game.icon, shown)),
        layer=np.repeat(view.layers, view.sizes),
        values=values,
        endings=np.concatenate([view.endings(layer) for layer in view.layers]),
        edges=edges,
        turned=np.array([turned for turned, _ in between], bool),
        moves=[move for _, move in between],
        top=view.top,
        blunders=view.is_blunder(*values[edges.T]),
    )


def shape_of(game: Game) -> IconShape:
    if game.board is None:
        setting = text_setting(game)
        size = np.array([setting.width, setting.rows]) + 0.25
        width, height = size / size.max()
        shapes = (sign for sign, shape in game.picture["shapes"].items() if not shape["ink"]) if game.picture else ()
        letters = set("".join(game.some_texts)).difference(_NO_LETTERS, shapes)
        row = _LEGIBLE_SHAPE if setting.is_grid and not letters else LEGIBLE_ROW
        legible = max(row * size.max(), LEGIBLE_TEXT)
        return IconShape((width, height), legible, legible)
    sketch = sketch_of(with_cells(game))
    # A mark that is small for its cell, as on a curved board, colours the whole cell, and that is read sooner.
    legible = _LEGIBLE_MARK / (1.2 * sketch.cell_share if sketch.uneven else sketch.mark_share)
    roomy = max(legible, _LEGIBLE_MARK / float(sketch.cell_shares.min())) if sketch.uneven else legible
    return IconShape(sketch.extent, legible, roomy, sketch.remark if sketch.seams or sketch.has_rim else "")


def row_icon(sizes: Sequence[int], least: float = 0) -> float:
    """Returns the size of icons in rows, as a share of the width. To keep them at `least` so large, it grows taller."""
    return min(0.92 / (max(sizes) * _PITCH), max(0.8 / len(sizes), least), 0.2)


def _ring_radii(sizes: Sequence[int], icon: float) -> list[float]:
    """Returns the least radii that hold the icons. A ring of radius r holds squares of total side 4√2·r."""
    radii = [0.0]
    for size in sizes[1:]:
        radii.append(max(radii[-1] + 2 * icon, size * _PITCH * icon / (4 * 2**0.5)))
    return radii


def ring_icon(sizes: Sequence[int]) -> float:
    return 0.5 / (_ring_radii(sizes, 1)[-1] + 0.62)


def _dot_places(graph: BoardGraph) -> Array:
    """Returns where Graphviz's dot puts each state across its row."""
    from pygraphviz import AGraph

    dot = AGraph(directed=True, mclimit=4 if len(graph.edges) < 400 else 1, splines="none")
    dot.add_nodes_from(range(len(graph.icons)), label="", shape="square", width=1)
    dot.add_edges_from(graph.links.tolist())
    dot.layout("dot")
    return np.array([float(dot.get_node(i).attr["pos"].split(",")[0]) for i in range(len(graph.icons))])


def spaced(wanted: Array, gap: float, low: float, high: float) -> Array:
    """Returns the places nearest to `wanted`, in its order, that are `gap` apart (by pooling adjacent violators)."""
    shifts = np.arange(len(wanted)) * gap
    means: list[float] = []
    counts: list[int] = []
    for place in (wanted - shifts).tolist():
        count = 1
        while means and means[-1] > place:
            place = (place * count + means.pop() * counts[-1]) / (count + counts[-1])
            count += counts.pop()
        means.append(place)
        counts.append(count)
    return np.asarray(np.clip(np.repeat(means, counts), low, max(low, high - shifts[-1])) + shifts)


def _neighbours(graph: BoardGraph) -> Array:
    """Returns the adjacency matrix, without directions or back edges."""
    joined = np.zeros((len(graph.icons),) * 2)
    joined[*graph.links.T] = 1
    return np.asarray(joined + joined.T)


def _row_places(graph: BoardGraph, least_gap: float) -> Array:
    """Returns a place from 0 to 1 for each state: the widest layer evenly, the others near their neighbours."""
    order, joined = _dot_places(graph), _neighbours(graph)
    sizes, places = graph.sizes, np.zeros(len(order))
    widest = int(np.argmax(sizes))
    for layer in sorted(range(len(sizes)), key=lambda layer: abs(layer - widest)):
        states = np.flatnonzero(graph.layer == layer)
        states = states[np.argsort(order[states], kind="stable")]
        even = (np.arange(len(states)) + 0.5) / len(states)
        near = np.where(graph.layer == layer + np.sign(widest - layer), joined[states], 0)
        wanted = (near @ places + 0.5 * even) / (near.sum(axis=1) + 0.5)
        gap = min(max(least_gap, 0.55 / len(states)), 1 / len(states))
        places[states] = spaced(wanted, gap, gap / 2, 1 - gap / 2)
    return places


def round_a_ring(wanted: Array, gap: float) -> Array:
    """Returns places as `spaced` does, but on a ring of length 1, which is cut where that moves them least."""
    order = np.argsort(wanted, kind="stable")
    best, least = wanted.copy(), np.inf
    emptiest = np.argsort(-np.diff(wanted[order], prepend=wanted[order[-1]] - 1), kind="stable")
    for cut in emptiest[:4]:
        states = np.roll(order, -cut)
        unrolled = wanted[states] + (np.arange(len(states)) >= len(states) - cut)
        middle = unrolled.mean()
        placed = spaced(unrolled, gap, middle - 0.5 + gap / 2, middle + 0.5 - gap / 2)
        if (moved := ((placed - unrolled) ** 2).sum()) < least:
            best[states], least = placed % 1, moved
    return best


def _ring_places(graph: BoardGraph, gaps: Array) -> Array:
    """Returns a place from 0 to 1 round its ring for each state.

    Graphviz orders a row, whose ends are far apart. On a ring they meet, so that order is then relaxed.
    """
    joined = _neighbours(graph)
    joined[0] = joined[:, 0] = 0  # the centre is as near to one side as to another
    rings = [np.flatnonzero(graph.layer == layer) for layer in range(1, len(graph.sizes))]

    neighbours = [joined[ring].astype(complex) for ring in rings]
    shares = [0.85] * (len(rings) - 1) + [1]  # of each ring, that its states spread over if they have room
    spacing = [
        min(max(gap, share / len(ring)), 1 / len(ring))
        for ring, gap, share in zip(rings, gaps[1:], shares, strict=False)
    ]
    outwards = list(zip(rings, neighbours, spacing, strict=True))

    def relaxed(places: Array) -> Array:
        points = np.exp(2j * np.pi * places)
        for ring, near, gap in (outwards + outwards[::-1]) * 3 + outwards:
            pull = near @ points + 1e-3 * points[ring]
            places[ring] = round_a_ring(np.angle(pull) / (2 * np.pi) % 1, gap)
            points[ring] = np.exp(2j * np.pi * places[ring])
        return places

    def length(places: Array) -> float:
        return float((joined * np.abs((places[:, None] - places + 0.5) % 1 - 0.5) ** 1.5).sum())

    best, shaker = relaxed(_row_places(graph, 0)), np.random.default_rng(0)
    for _ in range(min(25, 1500 // len(best))):
        best = min(best, relaxed((best + shaker.normal(0, 0.15, len(best))) % 1), key=length)
    return best


def _with_back_edges(graph: BoardGraph, centres: Points, links: list[Points], size: Array) -> list[Points]:
    """Returns a path for each edge, given those of the links. A back edge runs from one icon's rim to another's."""
    ends = centres[graph.edges[graph.is_back_edge]]
    curves = back_edge_paths(ends[:, 0], ends[:, 1], float(size.max()))
    outside = np.asarray((np.abs(curves[:, :, None] - ends[:, None]) / size).max(axis=3).min(axis=2) > 0.5)
    kinds = iter(links), (curve[kept] if kept.sum() > 1 else curve for curve, kept in zip(curves, outside, strict=True))
    return [next(kinds[is_back]) for is_back in graph.is_back_edge.tolist()]


def in_rows(graph: BoardGraph, extent: tuple[float, float], least: float = 0) -> IconLayout:
    """Lays out a row for each layer. The leftmost 8% of the width is left for labels."""
    sizes = graph.sizes
    icon = row_icon(sizes, least)
    tall = icon * extent[1]
    between = np.bincount(graph.layer[graph.links[:, 0]], minlength=len(sizes))[:-1]
    rows = np.cumsum([tall / 2, *(tall + np.clip(0.026 * np.sqrt(between), 0.35 * icon, min(0.2, 5 * icon)))])
    span = min(0.92, max(sizes) * icon * 2.2)
    across = 0.54 + span * (_row_places(graph, _PITCH * icon / span) - 0.5)
    centres = np.column_stack([across, rows[graph.layer]])
    t = np.linspace(0, 1, 20)
    paths = [
        np.column_stack([x0 + (x1 - x0) * ease(t), y0 + tall / 2 + (y1 - y0 - tall) * t])
        for (x0, y0), (x1, y1) in centres[graph.links]
    ]
    paths = _with_back_edges(graph, centres, paths, icon * np.array(extent))
    return IconLayout(graph, centres, paths, icon, float(rows[-1] + 0.65 * tall), [])


def in_rings(graph: BoardGraph, extent: tuple[float, float] = (1, 1)) -> IconLayout:
    sizes = graph.sizes
    icon = ring_icon(sizes)
    least = np.array(_ring_radii(sizes, icon))
    # Draw the inner rings out towards even spacing, which gives every layer's edges some room.
    radii = np.maximum(least, least[-1] * np.linspace(0, 1, len(sizes)) ** _RING_SPREAD)
    gaps = _PITCH * icon / (4 * 2**0.5 * np.maximum(radii, 1e-9))
    # Squares need more of the ring on its diagonals, so places are measured by max(|dx|, |dy|).
    sweep = np.linspace(0, 2 * np.pi, 721)
    measure = np.cumsum(np.maximum(np.abs(np.cos(sweep)), np.abs(np.sin(sweep))))
    angles = np.interp(_ring_places(graph, gaps), (measure - measure[0]) / np.ptp(measure), sweep)

    def point(radius: Array, angle: Array) -> Points:
        return np.column_stack([0.5 + radius * np.sin(angle), 0.5 - radius * np.cos(angle)])

    centres, paths = point(radii[graph.layer], angles), []
    t, size = np.linspace(0, 1, 160), icon * (0.84 * np.array(extent) + 0.16)  # as a frame is

    def within(path: Points, states: Array, margin: float = 1) -> Array:
        return np.asarray((np.abs(path[:, None] - centres[states]) < margin * size / 2).all(axis=2).any(axis=1))

    def beside(ends: Array) -> Array:
        """Returns the other states that are near enough to the line through two states to be in its way."""
        (x, y), start = centres[ends[1]] - centres[ends[0]], centres[ends[0]]
        is_near = np.abs((centres - start) @ (y, -x)) < icon * np.hypot(x, y)
        is_near[ends] = False
        return np.flatnonzero(is_near)

    # An edge is straight if it can be. Otherwise it is a spiral, which turns while it is midway between the rings.
    for ends in graph.links:
        (start, end), (inner, outer) = angles[ends], radii[graph.layer[ends]]
        path = centres[ends[0]] + t[:, None] * (centres[ends[1]] - centres[ends[0]])
        if within(path, beside(ends), 1.04).any():
            bend = (end - start + np.pi) % (2 * np.pi) - np.pi
            dwell = min(1, 0.5 * abs(bend) * outer / (outer - inner))
            out = t + 0.9 * dwell * np.sin(2 * np.pi * t) / (2 * np.pi)
            path = point(inner + (outer - inner) * out, start + bend * (t + dwell * (ease(ease(t)) - t)))
        paths.append(path[~within(path, ends)])
    paths = _with_back_edges(graph, centres, paths, size)
    return IconLayout(graph, centres, paths, icon, 1.0, radii.tolist())


def arrange(graph: BoardGraph, extent: tuple[float, float], legible: float = 0.06) -> IconLayout:
    """Lays out rows or rings.

    Rows are easier to follow, so rings are used only where a row's icons would be below `legible`.
    """
    in_a_row = row_icon(graph.sizes)
    return in_rings(graph, extent) if in_a_row < min(legible, ring_icon(graph.sizes) / 1.1) else in_rows(graph, extent)
