"""The keys of a variant, and how each one's value is tidied into a single plain form."""

import itertools
import math
import re
import textwrap
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from plygraph.games import limits
from plygraph.games.boards.tiling import FORMS, has_mirrors
from plygraph.games.joins import BORDERS
from plygraph.games.notation.placements import as_text
from plygraph.games.outcomes import GOALS, MARKS
from plygraph.games.pieces.movement import WAYS
from plygraph.games.variants.lines import read_lines
from plygraph.games.variants.meshes import read_tiles
from plygraph.games.variants.values import (
    DASHES,
    EMPTY_VALUE,
    Null,
    cell_name,
    choose,
    is_list,
    is_null,
    items,
    loose_spelling,
    point,
    text,
    whole_number,
    words,
)
from plygraph.support.errors import VariantError, quote

LINE_KEYS = ("lines", "add_lines", "add_symmetric_lines", "remove_lines", "x_lines", "o_lines", "moving")
WRAPS = ("none", "cylinder", "mobius", "torus", "klein", "projective")
DIRECTIONS = ("all", "sides", "bent", "none")
SYMMETRIES = ("geometric", "full", "none")

_TRUE, _FALSE = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_BETWEEN_SIDES = r"\s*[xX×✕*,]\s*|\s+by\s+"


def _prose(value: Any, longest: int) -> str:
    """Returns a title or a description on one line, without control characters."""
    uncoloured = re.sub(r"\x1b\[[0-9;]*m", "", text(value))  # as it may be copied from a terminal
    control_or_surrogate = ("Cc", "Cs")
    printable = (" " if unicodedata.category(sign) in control_or_surrogate else sign for sign in uncoloured)
    prose = " ".join("".join(printable).split())
    if len(prose) > longest:
        raise VariantError(f"longer than {longest:,} characters, the limit.")
    return prose


def _numbers(value: Any, separators: str) -> list[Any]:
    """Returns a list's items, or the parts of a text that is cut at the pattern `separators`."""
    if is_list(value):
        return items(value)
    unbracketed = " ".join(text(value).split()).strip(" {}[]()")
    return re.split(separators, unbracketed)


def _grid(value: Any) -> str:
    """Returns a grid's sides in the form 3x4."""
    given = _numbers(value, _BETWEEN_SIDES)
    if not given or not all(re.fullmatch(r"\s*0*[1-9][0-9]*(\.0*)?\s*", text(word)) for word in given):
        raise VariantError(f"{quote(value)} is not a grid. Write its sides, each 1 or more: 3x3, 4x4x4.")
    if len(given) > limits.DIMENSIONS:
        raise VariantError(f"more than {limits.DIMENSIONS} dimensions, the limit.")
    sides = [float(word) for word in given]
    if math.prod(sides) > limits.CELLS:
        raise VariantError(f"{quote(value)} has more than {limits.CELLS} cells, the limit.")
    return "x".join(str(int(side)) for side in sides)


def _tiling(value: Any) -> list[int]:
    """Returns [p, q], or the three or four polygons round a corner."""
    # YAML reads the usual symbol {4,5} as a mapping with no values.
    symbol = isinstance(value, Mapping) and all(map(is_null, value.values()))
    given = list(value) if symbol else _numbers(value, r"[\s,]+")
    if len(given) == 1 and len(dotted := re.split(r"[.·]", text(given[0]))) > 2:
        given = dotted
    if len(given) not in (2, 3, 4):
        raise VariantError(
            "write two numbers, [p, q]: p-gons, with q at a corner. Or write the three or four polygons round each "
            f"corner, as in 8.8.4, in one of the forms {FORMS}."
        )
    sizes = [whole_number(word, 3, limits.CELLS) for word in given]
    if len(sizes) > 2 and not has_mirrors(sizes):
        regular = f" For one polygon alone, write [{sizes[0]}, {len(sizes)}]." if len(set(sizes)) == 1 else ""
        raise VariantError(
            f"{'.'.join(map(str, sizes))} is not one of the forms that are read, which are {FORMS}, from any starting "
            f"point.{regular}"
        )
    return sizes


def _hexagons(value: Any) -> str:
    """Returns a rhombus in the form 5x5, or a triangle in the form "triangle 5"."""
    spelling = " ".join(map(text, itertools.chain(*value.items()) if isinstance(value, Mapping) else items(value)))
    if side := re.fullmatch(r"(?i)\s*triangle[\s:=_+-]*(\S+)\s*", spelling):
        longest = next(n for n in itertools.count() if math.comb(n + 2, 2) > limits.CELLS)
        return f"triangle {whole_number(side[1], 1, longest)}"
    if isinstance(value, Mapping) or len(_numbers(value, _BETWEEN_SIDES)) != 2:
        raise VariantError(f"{quote(value)} is neither a rhombus, such as 5x5, nor a triangle, such as 'triangle 5'.")
    return _grid(value)


def _group(item: Any) -> list[str | list[str]]:
    """Returns the groups in one item of a list. Each is a named side, or the names of some cells."""
    if is_list(item) and len(items(item)) == 1:
        item = items(item)[0]
    if is_list(item) or isinstance(item, Mapping):
        return list(read_lines([item]).lines)
    if loose_spelling(text(item)) in BORDERS:
        return [loose_spelling(text(item))]
    if re.fullmatch(r"\s*[\w.]+\s*", text(item)):
        return [[cell_name(item)]]
    return list(read_lines([item]).lines)


def _joins(value: Any) -> list[str | list[str]]:
    """Returns two or more groups. In a text, commas or plus signs part them, or else spaces do."""
    given = items(value)
    if isinstance(value, str) and not re.search(r"[][(){}]", value):
        given = [part for part in re.split(r"[,;+\n]", value) if part.strip()]
        if len(given) == 1:
            given = re.sub(rf"\s*[{DASHES}]\s*", "-", value).split()
    groups = [group for item in given for group in _group(item)]
    if len(groups) < 2:
        raise VariantError("give two or more groups to join, such as [top, bottom] or [1-2-3, 7-8-9].")
    return groups


def _cell_set(value: Any) -> list[str]:
    """Returns the names of some cells, each once. A text may hold several."""
    cells: list[Any] = []
    for item in items(value):
        cells += words(item) if isinstance(item, str) else [item]
    return list(dict.fromkeys(map(cell_name, cells)))


def _cells(value: Any) -> list[str]:
    """Returns the names of all the cells. A lone number n means the cells 1 to n."""
    if not is_list(value) and re.fullmatch(r"[+-]?[0-9]+(\.0*)?", text(value).strip()):
        return [str(cell + 1) for cell in range(whole_number(value, 1, limits.CELLS))]
    names = [cell_name(item) for item in (items(value) if is_list(value) else words(value))]
    if len(names) > limits.CELLS:
        raise VariantError(f"more than {limits.CELLS} cells, the limit.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise VariantError(f"the cell {quote(repeated[0])} is listed twice; keep one.")
    return names


def _coordinates(value: Any) -> dict[str, list[float]]:
    """Returns the point [x, y] of each cell, by its name."""
    if not isinstance(value, Mapping):
        raise VariantError("write a point for each cell: {a: [0, 0], b: [1, 0]}.")
    points = {}
    for name, written in value.items():
        if len(place := point(written)) != 2:
            raise VariantError(f"the cell {quote(name)} needs two ordinary numbers, [x, y].")
        points[cell_name(name)] = place
    return points


def _turns(value: Any) -> str:
    """Returns "alternate", "thue-morse", or a pattern such as XOOX or X(OOXX)."""
    word = ""
    for part in items(value):  # in a list, an inner list is the part that repeats
        word += f"({''.join(map(text, part))})" if is_list(part) else text(part)
    pattern = loose_spelling(word).replace(",", "").upper()
    if re.fullmatch("[XO]+", pattern):
        return pattern[: limits.CELLS]
    if bracketed := re.fullmatch(r"([XO]*)[(\[{]([XO]+)[)\]}]", pattern):
        once, repeated = (part[: limits.CELLS] for part in bracketed.groups())
        return f"{once}({repeated})" if once else repeated
    try:
        return choose("alternate" if pattern == "ALTERNATING" else word, ("alternate", "thue-morse"), "order")
    except VariantError as error:
        raise VariantError(
            f"{error} A string of X and O, such as XOOX, also works; in X(OOXX) only the bracket repeats."
        ) from None


def _flag(value: Any) -> bool:
    word = loose_spelling(text(value)).removesuffix(".0")
    if word not in (*_TRUE, *_FALSE):
        raise VariantError(f"{quote(value)} is neither true nor false.")
    return word in _TRUE


def _start(value: Any) -> str:
    """Returns `start` as text, which only the board can interpret. Moves get their usual spelling, for names."""
    typed = as_text([item if is_list(item) else text(item) for item in items(value)])
    moves = words(re.sub(r"\+(?=[XOxo])", " ", typed))  # the name of a member of a sweep has X5+O1

    def is_move(word: str) -> bool:
        is_row_of_a_board = not word.strip("XOxo._-#/")
        return bool(re.fullmatch(r"[XOxo][^|]+", word)) and not is_row_of_a_board

    if all(map(is_move, moves)):
        return " ".join(move[0].upper() + move[1:] for move in moves)
    return typed


def _shape(picture: str) -> str:
    """Returns the picture of a shape in the form XX./.XX."""
    drawn = [row.rstrip() for row in re.split(r" / |[/\n]", picture.upper()) if row.strip()]
    rows = [re.sub(r"[-_·]", ".", row.replace(" ", "").replace("#", "X")) for row in drawn]
    if "X" not in "".join(rows) or set("".join(rows)) - {"X", "."}:
        raise VariantError(f"{quote(picture)} is not a shape. Draw it with X and dots, and / between rows: XX./.XX.")
    # A space could be an empty cell, unless dots already make the rows equal.
    filled_out = len(set(map(len, rows))) == 1 and "." in "".join(rows)
    if not filled_out and any(" " in row for row in textwrap.dedent("\n".join(drawn)).split("\n")):
        raise VariantError(
            f"{quote(picture)} is not a shape: a space in it could be an empty cell. Write a dot for each: XX./.XX."
        )
    if "".join(rows).count("X") > limits.CELLS:
        raise VariantError(f"a shape has more than {limits.CELLS} cells, the limit.")
    return "/".join(rows)


def _shapes(value: Any) -> list[str]:
    """Returns the distinct shapes, each in the form XX./.XX."""
    given = ["/".join(map(text, item)) if is_list(item) else text(item) for item in items(value)]
    if any(isinstance(item, Null) for item in items(value)):
        raise VariantError(f"one of the shapes is empty. {EMPTY_VALUE}")
    between_pictures = r"[,;] ?|\n *\n"
    pictures = [picture for each in given for picture in re.split(between_pictures, each) if picture.strip()]
    if not 0 < len(pictures) <= limits.SHAPES:
        raise VariantError(f"give from 1 to {limits.SHAPES} shapes, such as XX./.XX.")
    shapes = list(dict.fromkeys(map(_shape, pictures)))
    are_single_rows = not any("/" in shape for shape in shapes)
    one_is_padded = any(shape != shape.strip(".") for shape in shapes)
    if len(pictures) > 1 and are_single_rows and one_is_padded:
        raise VariantError(f"these could be the rows of one shape. For that, write {'/'.join(shapes)}.")
    return shapes


def _graph(value: Any) -> str | list[list[str]]:
    """Returns the name of a complete graph, such as K6, or else a list of edges."""
    if not is_list(value) and (complete := re.fullmatch(r"k([0-9]+)", loose_spelling(text(value)))):
        most_points = next(n for n in itertools.count() if math.comb(n + 1, 2) > limits.CELLS)
        return f"K{whole_number(complete[1], 2, most_points)}"
    try:
        edges = read_lines(value).lines
    except VariantError as error:
        raise VariantError(f"write K6, or a list of edges such as [a-b, b-c]. Read as a list: {error}") from None
    if odd := [edge for edge in edges if len(edge) != 2]:
        raise VariantError(f"{'-'.join(odd[0])} is not an edge, which joins two points. Write [a-b, b-c], or K6.")
    if not 0 < len(edges) <= limits.CELLS:
        raise VariantError(f"give from 1 to {limits.CELLS} edges.")
    return edges


def _lines(value: Any) -> list[list[str]]:
    """Returns lines for use in names and labels. The game's own are read again once its cells are known."""
    return read_lines(value).lines


def _moving(value: Any) -> str | list[list[str]]:
    """Returns a way of moving, or paths."""
    is_word = isinstance(value, str) and re.fullmatch(r"\s*[A-Za-z]+\s*", value)
    return choose(value, WAYS, "way of moving") if is_word else read_lines(value, as_paths=True).lines


def _sweep(value: Any) -> dict[str, Any]:
    """Returns the values of each swept key, as they were written."""
    if not isinstance(value, Mapping) or not value:
        raise VariantError("write the values of each key to vary: {k: [3, 4]}.")
    swept = {choose(text(key), KEY_READERS, "key"): values for key, values in value.items()}
    if len(swept) < len(value):
        raise VariantError("a key is repeated; keep one.")
    if "sweep" in swept:
        raise VariantError("sweep itself can't be swept.")
    return swept


# Every key, in the order in which keys are stored, with the function that checks its value and returns its plain form.
KEY_READERS: dict[str, Callable[[Any], Any]] = {
    "title": lambda value: _prose(value, limits.TITLE_LENGTH),
    "description": lambda value: _prose(value, limits.DESCRIPTION_LENGTH),
    "base": lambda value: text(value).replace("\n", " "),
    "grid": _grid,
    "tiling": _tiling,
    "rings": lambda value: whole_number(value, 1, limits.RINGS),
    "hexagons": _hexagons,
    "tiles": read_tiles,
    "graph": _graph,
    "lines": _lines,
    "cells": _cells,
    "coordinates": _coordinates,
    "k": lambda value: whole_number(value, 1, limits.CELLS),
    "directions": lambda value: choose(text(value), DIRECTIONS, "directions"),
    "shapes": _shapes,
    "wrap": lambda value: choose(re.sub("(?i)moe", "mo", text(value)), WRAPS, "wrap"),
    "holes": _cell_set,
    "add_lines": _lines,
    "add_symmetric_lines": _lines,
    "remove_lines": _lines,
    "x_lines": _lines,
    "o_lines": _lines,
    "joins": _joins,
    "x_joins": _joins,
    "o_joins": _joins,
    "turns": _turns,
    "goal": lambda value: choose(text(value), GOALS, "goal"),
    "marks": lambda value: choose(text(value), MARKS, "marks"),
    "gravity": _flag,
    "pieces": lambda value: whole_number(value, 1, limits.CELLS),
    "moving": _moving,
    "banned_openings": _cell_set,
    "start": _start,
    "depth": lambda value: whole_number(value, 0, limits.DEPTH),
    "symmetry": lambda value: choose(text(value), SYMMETRIES, "symmetry"),
    "sweep": _sweep,
}
