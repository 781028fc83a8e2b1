"""Makes a variant's board from its resolved keys, and refuses the keys that have no meaning on it."""

import itertools
import re
import string
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from plygraph.games import limits
from plygraph.games.boards import Board, EdgeBoard, Grid, Hypergraph, Surface, hexagons, tiles, tiling
from plygraph.games.boards.grid import Shape
from plygraph.games.boards.hypergraph import cliques, natural_order
from plygraph.games.joins import JOIN_KEYS
from plygraph.games.position import find_cell, known_name
from plygraph.games.variants.layers import OWN_LINE_KEYS, ResolvedKeys, Setting, lists_lines
from plygraph.games.variants.lines import ParsedLines, read_lines
from plygraph.games.variants.meshes import Polygons, read_mesh
from plygraph.games.variants.values import cell_name
from plygraph.support.errors import VariantError, quote

_SURFACES = ("tiling", "hexagons", "tiles")
# For each key that suits only some kinds of board, those kinds.
_BOARDS_FOR = {
    "rings": ("tiling",),
    "cells": ("lines",),
    "coordinates": ("lines", "graph"),
    "k": ("grid", *_SURFACES, "graph"),
    "directions": ("grid", *_SURFACES, "graph"),
    **dict.fromkeys(JOIN_KEYS, ("grid", *_SURFACES)),
    "shapes": ("grid",),
    "wrap": ("grid",),
    "gravity": ("grid",),
}
_DEFAULTS = {"directions": "all", "wrap": "none", "gravity": False}


def lines_in(setting: Setting, names: Collection[str]) -> ParsedLines:
    """Reads the lines that a setting lists, on a board with these cells."""
    try:
        return read_lines(setting.written, names, as_paths=setting.key == "moving")
    except VariantError as error:
        raise setting.error(error) from None


def cells_in(names: Sequence[str], setting: Setting | None, chosen: Iterable[str] | None = None) -> tuple[int, ...]:
    """Returns the numbers of the cells that a setting names, or of the `chosen` ones among them."""
    if setting is None:
        return ()
    if chosen is None:
        means_no_cell = str(setting.written) == "none" and "none" not in names
        chosen = () if means_no_cell else setting.value
    try:
        return tuple(find_cell(names, name) for name in chosen)
    except VariantError as error:
        raise setting.error(error) from None


def make_board(kind: str, spec: ResolvedKeys) -> Board:
    """Returns the board that the keys describe. `kind` is one of BOARD_KEYS."""
    in_use = [key for key in _BOARDS_FOR if spec.get(key) not in (None, _DEFAULTS.get(key))]
    for key in in_use:
        if kind not in _BOARDS_FOR[key]:
            needs = " or ".join(f"'{board}'" for board in _BOARDS_FOR[key])
            raise spec.settings[key].error(f"has no meaning with '{kind}'; it goes with {needs}. Remove it.")
    if kind == "grid":
        return _grid(spec, in_use)
    if kind in _SURFACES:
        return _surface(spec.settings[kind], spec)
    return _graph(spec) if kind == "graph" else _hypergraph(spec)


def _directions(spec: ResolvedKeys, usual: str) -> str:
    """Returns which runs are lines. Where players join groups, none is unless the keys ask for runs."""
    only_joins = not JOIN_KEYS.keys().isdisjoint(spec.settings) and "k" not in spec.settings
    return str(spec.get("directions", "none" if only_joins else usual))


def _grid(spec: ResolvedKeys, in_use: Collection[str]) -> Grid:
    sides = tuple(map(int, spec.get("grid").split("x")))
    for key in ("wrap", "gravity", "shapes"):
        if key in in_use and len(sides) != 2:
            raise spec.settings[key].error(f"needs a 2-D grid, not {spec.get('grid')}. Remove it.")
    for key in ("k", "directions"):
        if key in in_use and "shapes" in in_use:
            raise spec.settings[key].error("has no meaning with 'shapes', which give the lines. Remove one of them.")
    if spec.get("directions") == "bent":
        raise spec.settings["directions"].error("'bent' needs a tiling. On a grid, use 'all', 'sides' or 'none'.")
    shapes = tuple(map(_shape, spec.get("shapes", ())))
    return Grid(sides, spec.get("k", min(sides)), spec.get("wrap", "none"), _directions(spec, "all"), shapes)


def _shape(picture: str) -> Shape:
    """Returns the row and column of each X in a picture such as XX./.XX."""
    rows = picture.split("/")
    return tuple((row, column) for row, marks in enumerate(rows) for column, mark in enumerate(marks) if mark == "X")


def polygons_in(setting: Setting) -> Polygons:
    """Returns the polygons that the key `tiles` lists, or that are in the file which it names."""
    if setting.named_file is None:
        return list(setting.value)
    if setting.origin.stored:
        raise VariantError("a stored game holds its polygons, and never the path of a file.")
    return read_mesh(setting.named_file)


def _cells_of_surface(board: Setting, rings: int | None) -> Surface:
    if board.key == "tiling":
        return tiling.patch(board.value, rings)
    if board.key == "tiles":
        return tiles.surface_of(polygons_in(board))
    if board.value.startswith("triangle"):
        return hexagons.triangle(int(board.value.split()[1]))
    return hexagons.rhombus(*map(int, board.value.split("x")))


def _surface(board: Setting, spec: ResolvedKeys) -> Surface:
    try:
        cells = _cells_of_surface(board, spec.get("rings"))
        surface = replace(cells, k=spec.get("k", 3), directions=_directions(spec, cells.directions))
        is_refused = surface.geometry == "space" and surface.directions == "all"
        if not is_refused:
            _ = surface.lines  # they are listed now, so that a board that is too large is blamed on its key
    except VariantError as error:
        advice = " Use fewer rings, or a smaller p or q." if board.key == "tiling" else ""
        raise spec.settings.get("rings", board).error(f"{error}{advice}") from None
    if is_refused:
        raise spec.settings["directions"].error(
            "'all' needs tiles in the plane, where a line can be straight. In space, use 'sides', 'bent' or 'none'."
        )
    return surface


def _graph(spec: ResolvedKeys) -> Board:
    graph, k, directions = spec.settings["graph"], spec.get("k", 3), spec.get("directions", "all")
    if isinstance(graph.value, str):  # a complete graph, such as K6
        edges = tuple(itertools.combinations(string.ascii_lowercase[: int(graph.value[1:])], 2))
    else:
        edges = tuple((one, other) for one, other in graph.value)
    if directions not in ("all", "none"):
        raise spec.settings["directions"].error(f"'{directions}' has no meaning with 'graph'; use 'all' or 'none'.")
    if k < 2:
        raise spec.settings["k"].error("a clique needs at least 2 points to have an edge.")
    try:
        names = tuple(cell_name(one + other) for one, other in edges)
    except VariantError as error:
        raise graph.error(error) from None
    if repeated := [name for name in names if names.count(name) > 1]:
        raise graph.error(f"two edges would both be the cell {quote(repeated[0])}. Rename a point.")
    # One line past the limit is enough for the board to be refused.
    lines = () if directions == "none" else tuple(itertools.islice(cliques(edges, k), limits.LINES + 1))
    points = list(dict.fromkeys(point for edge in edges for point in edge))
    return EdgeBoard(names, lines, _coordinates_of(points, spec.settings.get("coordinates")), edges, k)


def _hypergraph(spec: ResolvedKeys) -> Board:
    """Returns a board of listed lines. Its cells are those under `cells`, or else all that the lines name."""
    declared = spec.get("cells", ())
    keys = [key for key in ("lines", *OWN_LINE_KEYS) if lists_lines(spec.settings.get(key))]
    # Paths give the cells only where there are no lines, so that a slip in a path is not taken for another cell.
    if not keys and lists_lines(spec.settings.get("moving")):
        keys = ["moving"]
    given = {key: lines_in(spec.settings[key], declared) for key in keys}
    names = declared or natural_order(cell for read in given.values() for line in read.lines for cell in line)
    if keys and not declared:
        source = spec.settings[keys[0]]
        if len(names) > limits.CELLS:
            raise source.error(f"{len(names)} cells is more than {limits.CELLS}, the limit.")
        if not source.origin.stored:
            _refuse_one_number_in_two_forms(names, source)

    coordinates = _coordinates_of(names, spec.settings.get("coordinates"))
    points = {name: (x, y) for read in given.values() for name, (x, y) in read.points.items()}
    if coordinates is None and names and set(names) <= set(points):  # every cell was written as a pair of numbers
        coordinates = tuple(points[name] for name in names)
    written = given["lines"].lines if "lines" in given else []
    lines = tuple(cells_in(names, spec.settings["lines"], line) for line in written)
    return Hypergraph(tuple(names), lines, coordinates)


def _refuse_one_number_in_two_forms(names: Sequence[str], setting: Setting) -> None:
    for name in names:
        if (number := re.fullmatch(r"([0-9]+)\.0*", name)) and number[1] in names:
            raise setting.error(
                f"{number[1]} and {name} could be one cell or two. Write them alike, or list the cells under 'cells'."
            )


def _coordinates_of(names: Sequence[str], coordinates: Setting | None) -> tuple[tuple[float, float], ...] | None:
    """Returns a distinct point for each name, or None if the key `coordinates` is not given."""
    if coordinates is None:
        return None
    cells_in(names, coordinates)  # which refuses a name that the board lacks
    given = {known_name(names, name): point for name, point in coordinates.value.items()}
    if missing := [name for name in names if name not in given]:
        raise coordinates.error(f"the cell {quote(missing[0])} has no point; give every cell one.")
    points = tuple((x, y) for x, y in (given[name] for name in names))
    if shared := [name for name, point in zip(names, points, strict=True) if points.count(point) > 1]:
        raise coordinates.error(f"the cell {quote(shared[0])} shares its point with another; move one.")
    return points
