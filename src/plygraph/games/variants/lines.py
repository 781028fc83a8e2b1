"""Reads lines as people write them. What could be read in two ways is refused. `docs/variants.md` has the rules."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from plygraph.games import limits
from plygraph.games.position import known_name, point_name
from plygraph.games.variants.values import DASHES, cell_name, is_list, is_null, items, text, words
from plygraph.support.errors import VariantError, quote

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_PAIRS = {**_CLOSERS, "“": "”"}
_PLAIN_SIGNS = str.maketrans("，、﹐﹑､،؛；（）［］｛｝", ",,,,,,;;()[]{}")
_NUMBER = r"\s*([-−]?[0-9]{1,9}(?:\.[0-9]{1,9})?)\s*"
_POINT = rf"[(\[]{_NUMBER},{_NUMBER}[)\]]"
_FIRST_STAND_IN = 0xF0000  # the characters from here on are for private use, and no name can hold one
_BRACKETED_NAME = re.compile(rf".[^][(){{}}\s,;{DASHES}]+\)")  # such as (1), which is a name and not a group
_LOOKAHEAD = limits.NAME_LENGTH + 10  # characters; so a name that is a little too long is still seen as a name
_SHOWN_CELLS, _SHOWN_LINES = 8, 4  # in an example in a message


class ExactLines(list[list[str]]):
    """Lines that plygraph itself wrote down, in which no name is ever split."""


class ParsedLines(NamedTuple):
    """The lines that were read from a key's value."""

    lines: list[list[str]]  # each once
    points: dict[str, list[float]]  # of the cells that were given as coordinates
    listed: list[list[str]]  # the lines with their repeats, which may be in other orders


def _unclear(spelling: str) -> VariantError:
    return VariantError(
        f"can't tell the cells of {quote(spelling)} apart. Write [1-2-3, 4-5-6], or [[1, 2, 3], [4, 5, 6]]."
    )


def _two_readings(spelling: str, one: str, other: str) -> VariantError:
    return VariantError(f"{quote(spelling)} is ambiguous. Write {one}; or {other}.")


def _balanced(word: str) -> bool:
    return all(word.count(opening) == word.count(closing) for opening, closing in _PAIRS.items())


def _as_list(value: Any) -> Any:
    """Returns a list for {1, 2, 3}, which YAML reads as a mapping with no values. Any other value is left as it is."""
    is_set = isinstance(value, Mapping) and value and all(map(is_null, value.values()))
    return list(value) if is_set else value


def _nested_groups(spelling: str) -> list[Any]:
    """Returns a text's parts, with each bracketed group as a list. The brackets of f(1) and of (1) belong to a name."""
    open_groups: list[list[Any]] = [[""]]  # the whole text first; the last item of each is the text being read
    closers: list[str] = []
    open_in_name = 0  # how many brackets are open within the present name
    for i, sign in enumerate(spelling):
        if sign in "([{":
            follows_a_name = i > 0 and spelling[i - 1].isalnum()
            if open_in_name or follows_a_name or _BRACKETED_NAME.match(spelling[i : i + _LOOKAHEAD]):
                open_in_name += 1
                open_groups[-1][-1] += sign
            elif len(open_groups) > limits.NESTING:
                raise _unclear(spelling)
            else:
                closers.append(_CLOSERS[sign])
                open_groups.append([""])
        elif sign in ")]}":
            if open_in_name:
                open_in_name -= 1
                open_groups[-1][-1] += sign
            elif not closers or closers.pop() != sign:
                raise _unclear(spelling)
            else:
                group = open_groups.pop()
                open_groups[-1] += [_without_gaps(group), ""]
        else:
            open_groups[-1][-1] += sign
    if closers or open_in_name:
        raise _unclear(spelling)
    return _without_gaps(open_groups[0])


def _without_gaps(parts: list[Any]) -> list[Any]:
    """Returns the parts but for any text that holds only separators."""
    return [part for part in parts if not isinstance(part, str) or part.strip(",;/ \t\n")]


def _lines_of_several_cells(spelling: str) -> list[list[str]] | None:
    """Returns the lines in a text if each has several cells, and otherwise None."""
    try:
        lines = _lines_in_text(spelling)
    except VariantError:
        return None
    return lines if all(len(line) > 1 for line in lines) else None


def _lines_in_text(spelling: str) -> list[list[str]]:
    """Returns the lines in a text without groups. "1-2-3", "1 2 3" and "1, 2, 3" are one; "1-2-3, 4-5-6" is two."""
    is_bulleted = re.search(r"\n\s*- ", spelling)
    tight = spelling if is_bulleted else re.sub(rf"\s*[{DASHES}]\s*", "-", spelling)
    rows = [row for row in re.split(r"\n|;\s|;$", tight) if row.strip()] or [""]
    if len(rows) > 1:
        return [line for row in rows for line in _lines_in_text(row)]
    row = rows[0]

    # These signs may also be within a name, so they separate lines only if that leaves no cell alone.
    for separator in ";/|":
        if separator not in row:
            continue
        pieces = [_lines_of_several_cells(piece) for piece in row.split(separator) if piece.strip()]
        lines = [line for piece in pieces if piece for line in piece]
        if pieces and all(pieces):
            return lines
        if separator == ";" and any(len(line) > 2 for line in lines):
            raise _unclear(spelling)

    if all(map(_balanced, re.split(r"[-\s,]", row))):
        one_cell = [words(row)[:1]]
        for lines in _readings(row):
            if lines == one_cell or all(len(line) > 1 and all(line) for line in lines):
                return lines
    raise _unclear(spelling)


def _readings(row: str) -> list[list[list[str]]]:
    """Returns each way to cut a row into lines at its dashes, commas and spaces, with the likeliest first."""
    if "-" in row:
        return [[word.split("-") for word in words(row)]]
    by_comma = [part.split() for part in row.split(",") if part.strip()]
    if len(by_comma) in (1, len(words(row))):  # only spaces, or only commas, separate the cells
        return [[words(row)]]
    by_space = [part.split(",") for part in row.split()]
    return [by_comma, by_space]


class _Reader:
    """Reads one key's lines, and notes any cells that are given as points or that stand alone."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = names
        # In text, a name that the board has and that looks like several is replaced by one character.
        odd = sorted((name for name in names if not re.fullmatch(r"[\w.]+", name)), key=len, reverse=True)
        self.stand_ins = {name: chr(_FIRST_STAND_IN + i) for i, name in enumerate(odd)}
        self.points: dict[str, list[float]] = {}
        self.bare: list[str] = []  # the cells that stood alone, outside any brackets

    def _plain(self, spelling: str) -> str:
        """Returns the text with single spaces, ASCII punctuation, and a stand-in for each odd name."""
        spelling = "\n".join(" ".join(row.split()) for row in spelling.split("\n") if row.strip())
        for name, stand_in in self.stand_ins.items():
            spelling = re.sub(rf"(?<![\w.]){re.escape(name)}(?![\w.])", stand_in, spelling)
        return spelling.translate(_PLAIN_SIGNS)

    def restored(self, cell: Any) -> str:
        """Returns a cell's name, with any stand-in turned back into what it stood for."""
        names = {ord(stand_in): name for name, stand_in in self.stand_ins.items()}
        return cell_name(cell.translate(names) if isinstance(cell, str) else cell)

    def _name_point(self, x: str, y: str) -> str:
        """Returns the name of the cell at these coordinates, and notes where it is."""
        self.points[point_name(x, y)] = [float(number.replace("−", "-")) for number in (x, y)]
        return point_name(x, y)

    def _as_pair(self, item: Any) -> tuple[str, str] | None:
        """Returns the two numbers of a point such as (0, 1), or None if the item is no point."""
        if is_list(item) and not any(is_list(part) or isinstance(part, Mapping) for part in item):
            item = f"({','.join(map(str, item))})"
        match = re.fullmatch(_POINT, item.strip()) if isinstance(item, str) else None
        return (match[1], match[2]) if match else None

    def _is_cut_at_commas(self, value: Any, depth: int = 0) -> bool:
        """Returns whether YAML has cut a bracket at its commas: it reads [(1,2)] as '(1' and '2)'."""
        if is_list(value):
            return depth < limits.NESTING and any(self._is_cut_at_commas(item, depth + 1) for item in value)
        plain = self._plain(value) if isinstance(value, str) else ""
        return any(plain.count(opening) > plain.count(closing) for opening, closing in _PAIRS.items())

    def _rejoined(self, value: Any, depth: int = 0) -> str:
        """Returns a value as the text from which YAML made it."""
        if is_list(value) and depth < limits.NESTING:
            return "[" + ",".join(self._rejoined(item, depth + 1) for item in value) + "]"
        return text(value)

    def read(self, value: Any) -> list[list[Any]]:
        """Returns the lines in a value. Their cells may still hold stand-ins."""
        value = _as_list(value)
        if is_list(value) and self._is_cut_at_commas(items(value)):
            value = self._rejoined(value)
        listed = [_as_list(item) for item in items(value)]
        if all(isinstance(item, str) for item in listed) and (rows := self._rows_of_points("\n".join(listed))):
            return rows
        lines = []
        for item in listed:
            lines += self._read_group(item) if is_list(item) else self._read_text(text(item))
        return lines

    def _rows_of_points(self, spelling: str) -> list[list[str]]:
        """Returns a line for each row of pairs, if the pairs must be points. Otherwise it returns no lines."""
        rows = [row for row in re.split(r"[\n;]", self._plain(spelling)) if row.strip()]
        if not all(re.fullmatch(rf"(?:\s*{_POINT}\s*,?){{2,}}\s*", row) for row in rows):
            return []
        pairs = [re.findall(_POINT, row) for row in rows]
        flat = [pair for row in pairs for pair in row]
        # As lines of two cells, no pair would name one cell twice, and none would be repeated.
        if any(x == y for x, y in flat) or len(set(flat)) < len(flat):
            return [[self._name_point(*pair) for pair in row] for row in pairs]
        if len(rows) > 1:
            first_row = ", ".join(f"({x}, {y})" for x, y in pairs[0])
            as_points = f"[[{first_row}], …] for a line of points on each row"
            as_lines = f"[{'-'.join(flat[0])}, {'-'.join(flat[1])}, …] for lines of two"
            raise _two_readings(spelling, as_points, as_lines)
        return []

    def _read_text(self, spelling: str) -> list[list[Any]]:
        """Returns the lines in a text, which may hold bracketed groups."""

        def named(point: re.Match[str]) -> str:
            x, y = (number for number in point.groups() if number)
            return self._name_point(x, y)

        # Pairs that are joined by dashes, as in (0,0)-(1,1), are points and not groups.
        before_a_dash = rf"{_POINT}(?=\s*[{DASHES}]\s*[(\[])"
        after_a_dash = rf"(?<=[{DASHES}])\s*{_POINT}"
        plain = re.sub(f"{before_a_dash}|{after_a_dash}", named, self._plain(spelling))
        parts = _nested_groups(plain)
        if not any(map(is_list, parts)):
            lines = _lines_in_text(plain)
            self.bare += [line[0] for line in lines if len(line) == 1]
            return lines
        if len(parts) == 1 and any(map(is_list, parts[0])):  # the brackets round them all
            parts = parts[0]
        if not all(map(is_list, parts)):
            raise _unclear(spelling)
        return [line for part in parts for line in self._read_group(part)]

    def _read_group(self, group: Any) -> list[list[Any]]:
        """Returns the lines in a bracketed group. That is one line, unless the group holds a text with several."""
        cells = items(group)
        pairs = [pair for cell in cells if (pair := self._as_pair(cell))]
        if cells and len(pairs) == len(cells):
            return [[self._name_point(*pair) for pair in pairs]]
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
        if any(map(is_list, _nested_groups(plain))):
            return self._read_text(cells[0])
        if not re.search(rf"[\s,{DASHES}]", plain.replace("; ", ";")):  # then only semicolons can part the cells
            plain = plain.replace(";", ",")
        return _lines_in_text(plain)


def _refuse_ambiguity(value: Any, reader: _Reader, lines: list[list[Any]]) -> None:
    """Raises VariantError for cells that stand alone, and for "123 456", which may be one line or two."""
    bare = [reader.restored(cell) for cell in reader.bare[:_SHOWN_CELLS]]
    if len(bare) == 1:
        raise VariantError(
            f"the lone cell {quote(bare[0])} is ambiguous. Write a line as 1-2-3, or of one cell as [[1]]."
        )
    if bare:
        each_alone = ", ".join(f"[{cell}]" for cell in bare)
        raise VariantError(
            f"a flat list of cells is ambiguous. For one line write [{'-'.join(bare)}] or "
            f"[[{', '.join(bare)}]]; for lines of one cell, [{each_alone}]."
        )
    (spelling, *others) = items(value) or [None]
    if reader.names or others or len(lines) != 1 or not isinstance(spelling, str):
        return
    if re.fullmatch(r"\s*[0-9]{2,}([\s,]+[0-9]{2,})+[\s,]*", spelling.translate(_PLAIN_SIGNS)):
        numbers = lines[0]
        one = "-".join(numbers[:_SHOWN_CELLS])
        several = ", ".join("-".join(digits) for digits in numbers[:_SHOWN_LINES])
        raise _two_readings(spelling, f"[{one}] for one line", f"[{several}] for a line from each number's digits")


def read_lines(value: Any, names: Collection[str] = (), as_paths: bool = False) -> ParsedLines:
    """Returns the lines in a key's value, or raises VariantError.

    `names` are the board's cells, if they are known. With `as_paths`, the order of cells matters, and a path may come
    back to a cell.
    """
    if isinstance(value, ExactLines):
        exact = [[cell_name(cell) for cell in items(line)] for line in value]
        return ParsedLines(exact, {}, exact)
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
    return ParsedLines(list(distinct.values()), reader.points, listed)
