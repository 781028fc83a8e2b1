"""Reads lines as people write them. What could be read in two ways is refused. `docs/variants.md` has the rules."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from plygraph.game import limits
from plygraph.game.notation import known_name, point_name
from plygraph.text.errors import VariantError, quote
from plygraph.variant.values import DASHES, cell_name, is_list, is_null, items, text, words

_PAIRS = ("()", "[]", "{}", "“”")
_PLAIN_SIGNS = str.maketrans("，、﹐﹑､،؛；（）［］｛｝", ",,,,,,;;()[]{}")
_NUMBER = r"\s*([-−]?[0-9]{1,9}(?:\.[0-9]{1,9})?)\s*"
_POINT = rf"[(\[]{_NUMBER},{_NUMBER}[)\]]"
_STAND_INS = 0xF0000  # characters for private use, which no name can hold


class Exact(list[list[str]]):
    """Lines that plygraph itself wrote down, in which no name is ever split."""


class Read(NamedTuple):
    lines: list[list[str]]
    points: dict[str, list[float]]  # of the cells that were given as coordinates
    listed: list[list[str]]  # the lines with their repeats, which may be in other orders


def _unclear(spelling: str) -> VariantError:
    return VariantError(
        f"can't tell the cells of {quote(spelling)} apart. Write [1-2-3, 4-5-6], or [[1, 2, 3], [4, 5, 6]]."
    )


def _two_readings(spelling: str, one: str, other: str) -> VariantError:
    return VariantError(f"{quote(spelling)} is ambiguous. Write {one}; or {other}.")


def _balanced(word: str) -> bool:
    return all(word.count(opening) == word.count(closing) for opening, closing in map(tuple, _PAIRS))


def _as_list(value: Any) -> Any:
    """YAML reads {1, 2, 3} as a mapping with no values."""
    return list(value) if isinstance(value, Mapping) and value and all(map(is_null, value.values())) else value


def _groups(spelling: str) -> list[Any]:
    """Text and the bracketed groups in it, as nested lists. The brackets of f(1) and of (1) belong to a name."""
    levels: list[list[Any]] = [[""]]
    closers, within_name = [], 0
    for i, sign in enumerate(spelling):
        before = spelling[i - 1] if i else " "
        if sign in "([{" and (
            within_name or before.isalnum() or re.match(rf".[^][(){{}}\s,;{DASHES}]+\)", spelling[i : i + 50])
        ):
            within_name += 1
        elif sign in ")]}" and within_name:
            within_name -= 1
        elif sign in "([{":
            if len(levels) > limits.NESTING:
                raise _unclear(spelling)
            closers.append(")]}"["([{".index(sign)])
            levels.append([""])
            continue
        elif sign in ")]}":
            if not closers or closers.pop() != sign:
                raise _unclear(spelling)
            group = levels.pop()
            levels[-1] += [_without_gaps(group), ""]
            continue
        levels[-1][-1] += sign
    if closers or within_name:
        raise _unclear(spelling)
    return _without_gaps(levels[0])


def _without_gaps(parts: list[Any]) -> list[Any]:
    return [part for part in parts if not isinstance(part, str) or part.strip(",;/ \t\n")]


def _several(spelling: str) -> list[list[str]] | None:
    """The lines in a text, if each has several cells."""
    try:
        lines = _spelled(spelling)
    except VariantError:
        return None
    return lines if all(len(line) > 1 for line in lines) else None


def _spelled(spelling: str) -> list[list[str]]:
    """The lines in a text without groups. "1-2-3", "1 2 3" and "1, 2, 3" are one each; "1-2-3, 4-5-6" is two."""
    tight = re.sub(rf"\s*[{DASHES}]\s*", "-", spelling) if not re.search(r"\n\s*- ", spelling) else spelling
    parts = [part for part in re.split(r"\n|;\s|;$", tight) if part.strip()] or [""]
    if len(parts) > 1:
        return [line for part in parts for line in _spelled(part)]
    tight = parts[0]
    for separator in ";/|":
        pieces = [_several(piece) for piece in tight.split(separator) if piece.strip()] if separator in tight else []
        if pieces and all(pieces):
            return [line for piece in pieces for line in piece or ()]
        if any(len(line) > 2 for piece in pieces for line in piece or ()) and separator == ";":
            raise _unclear(spelling)

    given = words(tight)
    by_comma, by_space = [g.split() for g in tight.split(",") if g.strip()], [g.split(",") for g in tight.split()]
    if "-" in tight:
        readings = [[word.split("-") for word in given]]
    elif len(by_comma) in (1, len(given)):
        readings = [[given]]
    else:  # commas and spaces both: one of them parts the lines
        readings = [by_comma, by_space]
    stray = not all(map(_balanced, re.split(r"[-\s,]", tight)))
    for lines in readings:
        if not stray and (lines == [given[:1]] or all(len(line) > 1 and all(line) for line in lines)):
            return lines
    raise _unclear(spelling)


class _Reader:
    def __init__(self, names: Collection[str]) -> None:
        self.names = names
        # In text, a name that the board has and that looks like several is replaced by one character.
        odd = sorted((name for name in names if not re.fullmatch(r"[\w.]+", name)), key=len, reverse=True)
        self.stand_ins = {name: chr(_STAND_INS + i) for i, name in enumerate(odd)}
        self.points: dict[str, list[float]] = {}
        self.bare: list[str] = []

    def _plain(self, spelling: str) -> str:
        spelling = "\n".join(" ".join(row.split()) for row in spelling.split("\n") if row.strip())
        for name, stand_in in self.stand_ins.items():
            spelling = re.sub(rf"(?<![\w.]){re.escape(name)}(?![\w.])", stand_in, spelling)
        return spelling.translate(_PLAIN_SIGNS)

    def restored(self, cell: Any) -> str:
        names = {ord(stand_in): name for name, stand_in in self.stand_ins.items()}
        return cell_name(cell.translate(names) if isinstance(cell, str) else cell)

    def _point(self, x: str, y: str) -> str:
        self.points[point_name(x, y)] = [float(number.replace("−", "-")) for number in (x, y)]
        return point_name(x, y)

    def _pair(self, item: Any) -> tuple[str, str] | None:
        if is_list(item) and not any(is_list(part) or isinstance(part, Mapping) for part in item):
            item = f"({','.join(map(str, item))})"
        match = re.fullmatch(_POINT, item.strip()) if isinstance(item, str) else None
        return (match[1], match[2]) if match else None

    def _torn(self, value: Any, depth: int = 0) -> bool:
        """Whether YAML has cut a bracket at its commas: it reads [(1,2)] as '(1' and '2)'."""
        if is_list(value):
            return depth < limits.NESTING and any(self._torn(item, depth + 1) for item in value)
        plain = self._plain(value) if isinstance(value, str) else ""
        return any(plain.count(opening) > plain.count(closing) for opening, closing in map(tuple, _PAIRS))

    def _rejoined(self, value: Any, depth: int = 0) -> str:
        if is_list(value) and depth < limits.NESTING:
            return "[" + ",".join(self._rejoined(item, depth + 1) for item in value) + "]"
        return text(value)

    def read(self, value: Any) -> list[list[Any]]:
        value = _as_list(value)
        if is_list(value) and self._torn(items(value)):
            value = self._rejoined(value)
        listed = [_as_list(item) for item in items(value)]
        if all(isinstance(item, str) for item in listed) and (rows := self._rows_of_points("\n".join(listed))):
            return rows
        return [line for item in listed for line in (self._group(item) if is_list(item) else self._text(text(item)))]

    def _rows_of_points(self, spelling: str) -> list[list[str]]:
        """Rows of pairs, which are points only if they can't be lines of two cells."""
        rows = [row for row in re.split(r"[\n;]", self._plain(spelling)) if row.strip()]
        if not all(re.fullmatch(rf"(?:\s*{_POINT}\s*,?){{2,}}\s*", row) for row in rows):
            return []
        pairs = [re.findall(_POINT, row) for row in rows]
        flat = [pair for row in pairs for pair in row]
        if any(x == y for x, y in flat) or len(set(flat)) < len(flat):
            return [[self._point(*pair) for pair in row] for row in pairs]
        if len(rows) > 1:
            as_points = f"[[{', '.join(f'({x}, {y})' for x, y in pairs[0])}], …] for a line of points on each row"
            raise _two_readings(spelling, as_points, f"[{'-'.join(flat[0])}, {'-'.join(flat[1])}, …] for lines of two")
        return []

    def _text(self, spelling: str) -> list[list[Any]]:
        plain, joined = self._plain(spelling), rf"{_POINT}(?=\s*[{DASHES}]\s*[(\[])|(?<=[{DASHES}])\s*{_POINT}"
        plain = re.sub(joined, lambda pair: self._point(*filter(None, pair.groups())), plain)
        parts = _groups(plain)
        if not any(map(is_list, parts)):
            lines = _spelled(plain)
            self.bare += [line[0] for line in lines if len(line) == 1]
            return lines
        if len(parts) == 1 and any(map(is_list, parts[0])):  # the brackets round them all
            parts = parts[0]
        if not all(map(is_list, parts)):
            raise _unclear(spelling)
        return [line for part in parts for line in self._group(part)]

    def _group(self, group: Any) -> list[list[Any]]:
        cells = items(group)
        pairs = [pair for cell in cells if (pair := self._pair(cell))]
        if cells and len(pairs) == len(cells):
            return [[self._point(*pair) for pair in pairs]]
        if any(map(is_list, cells)):
            raise VariantError(
                f"a line holds a list, {quote(next(filter(is_list, cells)))}. Write [[1, 2, 3], [4, 5, 6]], "
                "or give each cell as two coordinates: [[(0, 0), (1, 1)]]."
            )
        if len(cells) != 1 or not isinstance(cells[0], str):
            return [cells]
        plain = self._plain(cells[0])
        if re.fullmatch(r"[0-9]+(/[0-9]+){2,}", plain):
            raise _two_readings(plain, f"{plain.replace('/', '-')} for a line", "that name under 'cells' for one cell")
        if any(map(is_list, _groups(plain))):
            return self._text(cells[0])
        if not re.search(rf"[\s,{DASHES}]", plain.replace("; ", ";")):  # then only semicolons can part the cells
            plain = plain.replace(";", ",")
        return _spelled(plain)


def _refuse_ambiguity(value: Any, reader: _Reader, lines: list[list[Any]]) -> None:
    bare = [reader.restored(cell) for cell in reader.bare[:8]]
    if len(bare) == 1:
        raise VariantError(
            f"the lone cell {quote(bare[0])} is ambiguous. Write a line as 1-2-3, or of one cell as [[1]]."
        )
    if bare:
        raise VariantError(
            f"a flat list of cells is ambiguous. For one line write [{'-'.join(bare)}] or "
            f"[[{', '.join(bare)}]]; for lines of one cell, [{', '.join(f'[{c}]' for c in bare)}]."
        )
    (spelling, *others) = items(value) or [None]
    if reader.names or others or len(lines) != 1 or not isinstance(spelling, str):
        return
    if re.fullmatch(r"\s*[0-9]{2,}([\s,]+[0-9]{2,})+[\s,]*", spelling.translate(_PLAIN_SIGNS)):
        several = f"[{', '.join('-'.join(number) for number in lines[0][:4])}] for a line from each number's digits"
        raise _two_readings(spelling, f"[{'-'.join(lines[0][:8])}] for one line", several)


def read_lines(value: Any, names: Collection[str] = (), as_paths: bool = False) -> Read:
    """`names` are the board's cells, if they are known. A path's order matters, and it may come back to a cell."""
    if isinstance(value, Exact):
        exact = [[cell_name(cell) for cell in items(line)] for line in value]
        return Read(exact, {}, exact)
    reader = _Reader(names)
    lines = reader.read(value)
    _refuse_ambiguity(value, reader, lines)
    if len(lines) > limits.LINES:
        raise VariantError(f"more than {limits.LINES:,} lines, the limit.")
    distinct: dict[Collection[str], list[str]] = {}
    listed = [[known_name(names, reader.restored(cell)) for cell in line] for line in lines]
    for line in listed:
        if not 0 < len(line) <= limits.CELLS:
            raise VariantError(f"a line needs from 1 to {limits.CELLS} cells; one here has {len(line)}.")
        if not as_paths and (repeated := [cell for cell in line if line.count(cell) > 1]):
            raise VariantError(f"the line {'-'.join(line)} has the cell {repeated[0]} twice; keep one.")
        distinct.setdefault(tuple(line) if as_paths else frozenset(line), line)
    return Read(list(distinct.values()), reader.points, listed)
