"""Balloon embeddings of a balanced spanning tree: each subtree in its own disc, or in its own cone."""

import itertools
from dataclasses import dataclass

import numpy as np

from plygraph.figures.balloon.camera import Camera
from plygraph.figures.graphs import icons
from plygraph.figures.graphs.geometry import MOST_BACK_EDGES, Coordinates, by_id
from plygraph.games.game import Icon
from plygraph.graphs.view import Links, View
from plygraph.support.arrays import Array

_OTHER_EDGES = 400_000  # more edges than this outside the tree are thinned evenly
_PARENT_GAP = 0.3  # radians kept clear for the edge from a node to its parent
_ICON_ROOM = 0.24  # of a node's largest child, for the nodes that are drawn as boards
# Where play branches at every ply, discs grow exponentially with depth, and in a very deep game they would overflow.
# So a ply with a disc past this radius is shrunk, with all that is beneath it.
_LARGEST_RADIUS, _SHRINKING = 1e9, 1e-3
_COMPARED_SUBTREES = 128  # each is compared with every other, to choose the front of a hanging tree


@dataclass(frozen=True)
class Tree:
    """A spanning tree, with the view's states numbered through all its layers."""

    starts: Array  # where each layer begins, and then the end
    parent: Array  # -1 for the root
    size: Array  # the states in each subtree
    values: Array
    endings: Array
    others: Array  # [edge, (source, target)]: the edges outside the tree, or an even sample of them
    other_count: int
    back_edges: Array  # likewise, of the edges that go back or sideways, which are not among the others
    back_edge_count: int

    @property
    def shaded_layers(self) -> range:
        """The layers whose discs are drawn: two of them, or three in a large tree."""
        first = 2 if len(self.parent) > 150 and len(self.starts) > 5 else 1
        count = 3 if len(self.parent) > 20_000 else 2
        return range(first, min(first + count, len(self.starts) - 1))

    @property
    def shaded(self) -> Array:
        """The states whose discs are drawn."""
        layers = self.shaded_layers
        states = np.arange(self.starts[layers.start], self.starts[max(layers.stop, layers.start)])
        return np.asarray(states[self.size[states] > 2])


@dataclass(frozen=True)
class Balloon:
    """A leaf's disc has radius 1, unless it lies too deep to be seen."""

    tree: Tree
    coordinates: Coordinates  # a third coordinate is the depth below the root
    disc_centres: Array
    disc_radii: Array
    boards: list[Icon]  # of the first states, which have room to be drawn as icons
    board_room: Array
    camera: Camera | None = None  # for one that hangs

    @property
    def points(self) -> Array:
        return self.coordinates.points

    def places(self, view: View | None) -> Coordinates:
        """Returns the states' places as they are seen. A balloon that hangs keeps their depth as a third column."""
        if self.camera is None:
            return self.coordinates
        seen = self.camera.see(self.points)[0]
        return self.coordinates._replace(points=np.column_stack([seen, self.points[:, 2]]))


def _adopt(links: Links, blunder: Array, size: Array, parents: int, evenly: bool) -> Array:
    from plygraph.figures.balloon import kernels

    chosen = np.full(len(size), -1, np.int64)
    if evenly:
        by_child = np.argsort(links.target, kind="stable")
        first = np.searchsorted(links.target[by_child], np.arange(len(size) + 1))
        order, sources = np.argsort(-size, kind="stable"), links.source[by_child].astype(np.int64)
        kernels.adopt_evenly(order, first, sources, blunder[by_child], size, chosen, np.zeros(parents))
        return chosen
    # A child that can have a parent of its own value does, so that clusters are mostly of one colour.
    usable = ~blunder | (np.bincount(links.target[~blunder], minlength=len(size)) == 0)[links.target]
    first = np.searchsorted(links.source[usable], np.arange(parents + 1))
    kernels.adopt_in_clusters(first, links.target[usable].astype(np.int64), np.sqrt(size), chosen)
    return chosen


def spanning_tree(view: View) -> Tree:
    """Returns a tree that is chosen from the last ply up: deep states gather in clusters, which the first plies share
    out evenly.
    """
    sizes, starts = view.sizes, view.starts
    values, endings = (np.concatenate([read(layer) for layer in view.layers]) for read in (view.values, view.endings))
    parent, size = np.full(starts[-1], -1), np.ones(starts[-1])
    other_count = sum(view.link_counts) - (len(parent) - 1)
    others = [np.empty((0, 2), int)]
    for layer in view.layers[-2::-1]:
        links, (top, middle, bottom) = view.all_links(layer), starts[layer : layer + 3]
        blunder = view.is_blunder(values[top + links.source], values[middle + links.target])
        evenly = layer < 2 or (layer < np.argmax(sizes) and sizes[layer] <= starts[-1] ** 0.8)
        chosen = _adopt(links, blunder, size[middle:bottom], sizes[layer], bool(evenly))
        parent[middle:bottom] = top + chosen
        size[top:middle] += np.bincount(chosen, size[middle:bottom], sizes[layer])
        outside = np.flatnonzero(chosen[links.target] != links.source)[:: other_count // _OTHER_EDGES + 1]
        others.append(np.column_stack([top + links.source[outside], middle + links.target[outside]]))
    back_edges = view.some_back_edges(MOST_BACK_EDGES), view.back_edge_count
    return Tree(starts, parent, size, values, endings, np.concatenate(others), other_count, *back_edges)


def _largest_in_the_middle(parents: Array, radii: Array) -> Array:
    """Returns the children in order of parent, and within each family from small to large to small."""
    order = np.lexsort((-radii, parents))
    rank = np.arange(len(order)) - np.searchsorted(parents[order], parents[order])
    return np.asarray(order[np.lexsort((np.where(rank % 2, -rank, rank), parents[order]))])


def _pack(tree: Tree, with_boards: int, hanging: bool) -> tuple[Array, Array, Array, Array]:
    """Returns each state's radius and offset, and its disc's angle and distance, working from the last ply up."""
    from plygraph.figures.balloon import kernels

    starts, count = tree.starts, len(tree.parent)
    radius, offset, angle, distance = np.ones(count), np.zeros(count), np.zeros(count), np.zeros(count)

    def as_discs(states: slice) -> Array:
        outlines = np.zeros((states.stop - states.start, kernels.DIRECTIONS, 3), np.float32)
        outlines[:, 0, 0], outlines[:, 0, 2] = offset[states], radius[states]
        return outlines

    outlines = as_discs(slice(*starts[-2:]))
    for layer in reversed(range(len(starts) - 2)):
        here, below = slice(*starts[layer : layer + 2]), slice(*starts[layer + 1 : layer + 3])
        if layer + 1 in tree.shaded_layers and not hanging:
            outlines = as_discs(below)  # a disc that is drawn lies wholly within its parent's
        order = _largest_in_the_middle(tree.parent[below], radius[below])
        first = np.searchsorted(tree.parent[below][order], np.arange(here.start, here.stop + 1))
        own = max(_ICON_ROOM * radius[below].max() * (1 if layer else 0.5), 1.6) if layer < with_boards else 0.85
        children = kernels.Discs(radius[below][order], offset[below][order], outlines[order])
        outlines, (angles, distances) = as_discs(here), np.empty((2, len(order)))
        out = kernels.Discs(radius[here], offset[here], outlines)
        whole = hanging or (layer == 0 and len(order) > 1)
        span = 2 * np.pi if whole else 2 * np.pi - _PARENT_GAP
        circles = np.zeros((1 + np.diff(first).max() * kernels.DIRECTIONS, 3))
        kernels.fan_out(first, children, 0.2 if hanging else own, span, whole, out, angles, distances, circles)
        angle[below.start + order], distance[below.start + order] = angles, distances
        if radius[here].max() > _LARGEST_RADIUS:
            for lengths in (radius[here.start :], offset[here.start :], distance[here.start :], outlines):
                lengths *= _SHRINKING
    return radius, offset, angle, distance


def _widest_rotation(points: Array, first_heading: complex) -> complex:
    """Returns the rotation that lays the longer side across.

    A shape with no longer side gets its first subtree on top.
    """
    stretch = ((points - points.mean()) ** 2).sum()
    lopsided = abs(stretch) > 0.25 * (np.abs(points - points.mean()) ** 2).sum()
    return complex(np.exp(-0.5j * np.angle(stretch)) if lopsided else -1j / first_heading)


def _clearest_rotation(centres: Array, radii: Array) -> complex:
    """Returns the rotation at which the first subtrees hide each other least, and the smaller ones are nearer."""
    largest = np.sort(np.argsort(-radii, kind="stable")[:_COMPARED_SUBTREES])
    centres, radii = centres[largest], radii[largest]

    def hidden(rotation: complex) -> float:
        x, y = (centres * rotation).real, (centres * rotation).imag
        overlaps = np.maximum(radii[:, None] + radii - np.abs(x[:, None] - x), 0)
        return float((overlaps**2).sum() + 0.2 * ((y - y.mean()) * radii).sum())

    return complex(min(np.exp(2j * np.pi * np.arange(72) / 72), key=hidden))


def balloon(view: View, tree: Tree, hanging: bool = False, start: Icon | None = None) -> Balloon:
    """Lays out a tree as a balloon. Given an icon for the `start`, it has no other."""
    starts, count, layers = tree.starts, len(tree.parent), len(view.sizes)
    with_boards = 2 if layers > 1 and view.sizes[1] <= 12 else 1
    radius, offset, angle, distance = _pack(tree, with_boards, hanging)
    points, heading = np.zeros(count, complex), np.ones(count, complex)
    for layer in range(1, layers):
        here = slice(*starts[layer : layer + 2])
        heading[here] = heading[tree.parent[here]] * np.exp(1j * angle[here])
        points[here] = points[tree.parent[here]] + heading[here] * (distance[here] - offset[here])
    centres = points + heading * offset
    first = slice(*starts[1:3]) if layers > 1 else slice(1)
    rotation = (
        _clearest_rotation(centres[first], radius[first]) if hanging else _widest_rotation(points, heading[first][0])
    )
    points, centres = points * rotation, centres * rotation
    columns = [points.real, points.imag]
    if hanging:
        widths = [np.average(radius[a:b], weights=tree.size[a:b]) for a, b in itertools.pairwise(starts)]
        drops = np.clip(0.5 * np.array(widths[:-1]), 0.55 * radius[0] / layers, 0.3 * radius[0])
        columns.append(np.repeat(np.cumsum([0, *np.maximum(drops, 1.3)]), np.diff(starts)))
    boards = icons.board_graph(view.first(with_boards)).icons if start is None else [start]
    room = np.full(len(boards), max(radius[0] / 4, 1))
    near = np.flatnonzero((tree.parent >= 0) & (tree.parent < len(boards)))
    np.minimum.at(room, tree.parent[near], distance[near] - radius[near])
    return Balloon(
        tree,
        by_id(view, np.column_stack(columns).astype(np.float32)),
        np.column_stack([centres.real, centres.imag]).astype(np.float32),
        radius.astype(np.float32),
        boards,
        np.maximum(room, 1),
        Camera() if hanging else None,
    )
