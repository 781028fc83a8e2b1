"""Reads polygons: the value of `tiles`, and the faces of a Wavefront .obj file.

The libraries that read such files cut faces into triangles, or sort them by their number of sides.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from plygraph.games import limits
from plygraph.games.variants.values import is_list, items, point, text
from plygraph.support.errors import VariantError, quote

SUFFIX = ".obj"
_EXAMPLE = "Write [[[0, 0], [1, 0], [0, 1]], …], or the path of an .obj file."
_TOO_MANY = f"more than {limits.CELLS} faces, the limit on cells. Use a coarser mesh, and don't triangulate it."

Polygons = list[list[list[float]]]


def read_tiles(value: Any) -> str | Polygons:
    """Returns the path of an .obj file, or polygons whose points have two numbers each, or three each."""
    if not is_list(value):
        if not text(value).strip().lower().endswith(SUFFIX):
            raise VariantError(f"{quote(value)} is no list of polygons. {_EXAMPLE}")
        return text(value).strip()
    if len(items(value)) > limits.CELLS:
        raise VariantError(f"more than {limits.CELLS} tiles, the limit on cells.")
    tiles = []
    for number, tile in enumerate(items(value), 1):
        corners = list(map(point, items(tile))) if is_list(tile) else []
        if not 3 <= len(corners) <= limits.CORNERS or any(len(corner) not in (2, 3) for corner in corners):
            raise VariantError(
                f"tile {number} is no polygon: it needs from 3 to {limits.CORNERS} corners, each [x, y] or [x, y, z]. "
                + _EXAMPLE
            )
        tiles.append(corners)
    if len({len(corner) for tile in tiles for corner in tile}) != 1:
        raise VariantError(f"give some tiles, with two numbers for every corner or three for every one. {_EXAMPLE}")
    return tiles


def _statements(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yields each statement's words, with the number of its last line. A backslash continues one."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        words: list[str] = []
        for number, line in enumerate(file, 1):
            code = line.partition("#")[0].rstrip()
            words += code.removesuffix("\\").split()
            if words and not code.endswith("\\"):
                yield number, words
                words = []


def _vertex(word: str, vertices: int) -> int:
    """Returns a corner's index among so many vertices. It may be written as 7/2/3, or from the end as -1."""
    written = word.partition("/")[0]
    index = int(written) if written.removeprefix("-").isdecimal() and len(written) < 12 else 0
    if index == 0 or index < -vertices:
        raise VariantError(f"{quote(word)} names no vertex.")
    return index - 1 if index > 0 else vertices + index


def read_mesh(path: Path) -> Polygons:
    """Returns the faces of an .obj file, in order. Normals, textures, groups and materials are passed over."""
    vertices: list[list[float]] = []
    faces: dict[int, list[int]] = {}  # by the numbers of their lines
    line = 0
    try:
        for line, (keyword, *words) in _statements(path):
            if keyword == "v":
                vertices.append(point(words[:3]))  # a weight or a colour may follow
                if len(vertices[-1]) != 3:
                    raise VariantError("a vertex needs three ordinary numbers, such as 'v 0 1.5 2'.")
            elif keyword == "f":
                faces[line] = [_vertex(word, len(vertices)) for word in words]
                if not 3 <= len(words) <= limits.CORNERS:
                    raise VariantError(f"this face is no polygon: it needs from 3 to {limits.CORNERS} corners.")
            if len(faces) > limits.CELLS or len(vertices) > limits.CELLS * limits.CORNERS:
                raise VariantError(_TOO_MANY)
        for line, face in faces.items():  # noqa: B007  the message has it
            if max(face) >= len(vertices):
                raise VariantError(f"there is no vertex {max(face) + 1}; the file has {len(vertices)}.")
    except OSError as error:
        raise VariantError(f"{path}: can't be read: {error.strerror}.") from None
    except VariantError as error:
        raise VariantError(f"{path}, line {line}: {error}") from None
    if not faces:
        raise VariantError(f"{path} has no faces, which are lines that begin with 'f'.")
    return [[vertices[index] for index in face] for face in faces.values()]
