"""Reads YAML and JSON as people write them, into texts, lists and mappings.

No scalar is given a type here, so that cells named `no`, `010` or `1e3` keep their names.
"""

import contextlib
import itertools
import json
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from plygraph.games import limits
from plygraph.games.notation.moves import is_sgf
from plygraph.games.variants import meshes, other_formats
from plygraph.games.variants.keys import KEY_READERS
from plygraph.games.variants.values import Null, loose_spelling
from plygraph.support.errors import VariantError, quote

SUFFIXES = (".yaml", ".yml", ".json", ".txt", ".pg", meshes.SUFFIX)
# A key for lines whose value is in brackets, such as "lines: {1,2},{3,4}".
_BRACKETED_LINES = re.compile(r"(?mi)^((?:\w+[-_ ])?lines:\s+)([\[{][^'\":#]*[\]}])(?=[ \t]*(?:#.*)?$)")
_KEY_OR_JSON = re.compile(r"\A\s*\{\s*\"|^[^\n#:]+:(\s|$)", re.MULTILINE)  # a .txt file without one holds rows of cells
_PLAIN_TAG = re.compile(r"!|tag:yaml.org,2002:(str|int|float|bool|seq|map)")
# A comment that looks like a row of a picture, such as " #.#".
_COMMENTED_ROW = re.compile(r" #(?:[#.xX_/,]{1,300}| [#. ]{1,300})? ?$")
_LOST_ROW = "a row that begins with # is a comment in YAML. Draw the shape with X, as in XX./.XX, or put it in quotes."
_FENCE = re.compile(r"(?m)^(?:```|~~~)")
_JSON_START = re.compile(r'\s*(?:\{\s*["/]|/[/*])')
_STRING_OR_COMMENT = re.compile(r""" "(?:\\.|[^"\\\n])*" | '[^'\n]*' | \#.* | (?P<comment>//|/\*) """, re.VERBOSE)
_ODD_SPACE = "[\u00a0\u2000-\u200a\u202f\u3000]"  # which a page or a word processor puts in, and YAML takes for text
_ODD_SPACE_AFTER_KEY = re.compile(rf"""(?m)^[ {{]{{0,80}}["']?(?P<key>\w[\w -]{{0,30}})["']?:{_ODD_SPACE}""")
_ODD_INDENT = re.compile(rf"(?m)^ *-?{_ODD_SPACE}")
_TOO_DEEP = f"nested more than {limits.NESTING} deep, the limit."


@dataclass(frozen=True)
class Origin:
    """Where a key was written."""

    source: str = ""
    line: int | None = None
    stored: bool = False  # whether plygraph wrote it down, so that it keeps the meaning that it then had

    def error(self, key: str, message: object, kind: type[VariantError] = VariantError) -> VariantError:
        """Returns an error whose message begins with this place, and with the key if one is given."""
        place = f"{self.source}, line {self.line}" if self.line else self.source
        return kind(": ".join(part for part in (place, key, str(message)) if part))


Entry = tuple[str, Any, Origin]  # a key as it was written, its value and its place


def read_file(path: Path) -> list[Entry]:
    """Returns a variant file's keys and values, in order."""
    origin, suffix = Origin(str(path)), path.suffix.lower()
    if suffix == meshes.SUFFIX:
        return [("tiles", meshes.read_mesh(path), origin)]
    text = _text_of(path, origin)
    _refuse_other_markup(text, origin.source)
    holds_rows = suffix == ".txt" and not _KEY_OR_JSON.search(text)
    if suffix == ".pg" or holds_rows:
        try:
            keys = other_formats.from_rows(text) if holds_rows else other_formats.from_positional_game(text)
        except VariantError as error:
            raise origin.error("", error) from None
        return [(key, value, origin) for key, value in keys.items()]
    if suffix == ".json":
        # What is nearly JSON, with a # comment or a comma too many, is still YAML.
        with contextlib.suppress(json.JSONDecodeError, RecursionError):
            if isinstance(document := _from_json(text, origin), dict):
                return [(key, value, origin) for key, value in document.items()]
    return _yaml_entries(text, origin)


def _text_of(path: Path, origin: Origin) -> str:
    """Returns a file's text, with plain line breaks. No more of it is read than the limit allows."""
    try:
        if not path.is_file():
            raise origin.error("", "not a file." if path.exists() else "no such file.")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise origin.error("", f"can't be read: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        raise origin.error("", f"larger than {limits.FILE_BYTES // 1024} KB, the limit for a variant file.")
    return _decode(data, origin).replace("\r\n", "\n").replace("\r", "\n")


def _yaml_entries(text: str, origin: Origin) -> list[Entry]:
    _refuse_what_yaml_misreads(text, origin.source)
    try:
        parser, document = _parsed(text, origin.source)
    except VariantError:
        if indent := _ODD_INDENT.search(text):
            raise _fault_at(indent, origin.source, _odd_space(indent[0][-1], "at the start of this line")) from None
        raise
    if not isinstance(document, dict):
        found = "is empty" if isinstance(document, Null) else "holds no keys"
        raise origin.error("", f"the file {found}. Write 'key: value' lines, with a plain space after the colon.")
    return [(key, value, Origin(origin.source, parser.lines[key])) for key, value in document.items()]


def _fault_at(match: re.Match[str], source: str, message: str) -> VariantError:
    """Returns an error that names the line on which the match begins."""
    line = match.string.count("\n", 0, match.start()) + 1
    return Origin(source, line).error("", message)


def _odd_space(space: str, where: str) -> str:
    return f"the {unicodedata.name(space).lower()} (U+{ord(space):04X}) {where} is no space to YAML. Type a plain one."


def _refuse_other_markup(text: str, source: str) -> None:
    if fence := _FENCE.search(text):
        raise _fault_at(fence, source, f"{fence[0]} is a Markdown fence. Keep only what is between the fences.")
    if text.lstrip().startswith("(") and is_sgf(text):
        raise Origin(source).error("", "this is an SGF record of moves, and not a variant. Write 'key: value' lines.")


def _refuse_what_yaml_misreads(text: str, source: str) -> None:
    """Raises VariantError for a comment in JSON, or a no-break space after a key. To YAML, each is a part of a word."""
    if _JSON_START.match(text):
        for match in _STRING_OR_COMMENT.finditer(text):
            if match["comment"]:
                raise _fault_at(match, source, f"{match[0]} starts a comment, and JSON has none. Remove it.")
    keys = set(map(loose_spelling, KEY_READERS))
    for match in _ODD_SPACE_AFTER_KEY.finditer(text):
        if loose_spelling(match["key"]) in keys:
            raise _fault_at(match, source, _odd_space(match[0][-1], f"after '{match['key']}:'"))


def _parsed(text: str, source: str) -> tuple["_Parser", Any]:
    """Returns the parser and the document that it read.

    Lines such as {1,2},{3,4} are not YAML, so after a syntax error they are tried again in quotes.
    """
    parser = _Parser(text, source)
    try:
        return parser, parser.document()
    except _SyntaxError as error:
        parser = _Parser(re.sub(_BRACKETED_LINES, lambda found: f"{found[1]}'{found[2]}'", text), source)
        try:
            return parser, parser.document()
        except VariantError:
            raise error from None


def read_value(text: str, source: str) -> Any:
    """Reads one YAML value, as given to --set. What is not YAML, but could be lines or a board, is left as text."""
    if "#" in text and set(text) <= set("#.XOxo_-/, \n"):  # a picture, in which # starts no comment
        return text
    try:
        return _Parser(text, source).document()
    except VariantError:
        if re.fullmatch(r"[\[{][^'\":#]*[\]}]|[-XOxo._|/\s]+", text.strip()):
            return text
        raise


def _decode(data: bytes, origin: Origin) -> str:
    """Returns the bytes as Unicode if they are valid as that, and otherwise as Windows-1252.

    Guessing the encoding from the content would misread files as short as `grid: 3×3`.
    """
    for encoding in (json.detect_encoding(data), "cp1252"):
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise origin.error("", "not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _from_json(text: str, origin: Origin) -> Any:
    """Returns a JSON document with every scalar as text. Numbers stay as they are written, since they may be names."""

    counted = itertools.count(1)

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if repeated := [key for key, times in Counter(key for key, _ in pairs).items() if times > 1]:
            raise origin.error("", f"the key {quote(repeated[0])} is repeated; keep one.")
        return dict(pairs)

    def untyped(value: Any, depth: int) -> Any:
        if depth > limits.NESTING:
            raise origin.error("", _TOO_DEEP)
        if next(counted) > limits.VALUES:
            raise origin.error("", f"more than {limits.VALUES:,} values, the limit.")
        if isinstance(value, dict):
            return {key: untyped(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [untyped(item, depth + 1) for item in value]
        if value is None:
            return Null("null")
        return value if isinstance(value, str) else json.dumps(value)

    document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=mapping)
    return untyped(document, 0)


class _SyntaxError(VariantError):
    """The text is not YAML."""


class _Parser:
    """Builds values from YAML's events, so that the limits apply before anything large exists."""

    def __init__(self, text: str, source: str) -> None:
        self.rows, self.source = text.split("\n"), source
        self.events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self.anchors: dict[str, tuple[Any, int]] = {}  # each anchor's value, and how many values that holds
        self.values = 0  # how many have been read, with aliases expanded
        self.lines: dict[str, int] = {}  # of the outermost keys
        self.key = ""  # the outermost key being read
        self.scalars: list[Any] = []  # the events of its value's texts

    def document(self) -> Any:
        """Returns the text's one document."""
        try:
            next(self.events)  # the stream starts
            if isinstance(next(self.events), yaml.StreamEndEvent):  # or else the document starts
                return Null()
            value = self.value(next(self.events), 0)
            next(self.events)  # the document ends
            self.key = ""
            if not isinstance(event := next(self.events), yaml.StreamEndEvent):
                raise self.error(event, "a file holds one variant; remove this '---' and what follows.")
        except yaml.MarkedYAMLError as error:
            raise self.reworded(error) from None
        except (yaml.YAMLError, UnicodeError):
            raise Origin(self.source).error("", "holds control characters; it is not plain text.") from None
        return value

    def reworded(self, error: yaml.MarkedYAMLError) -> VariantError:
        """Returns the error to show for one of PyYAML's, which are told apart only by their words."""
        origin = Origin(self.source, error.problem_mark.line + 1 if error.problem_mark else None)
        if "nesting" in str(error.problem):  # the parser's own limit, met while it looks ahead
            return origin.error(self.key, _TOO_DEEP)
        if "expected ':'" in str(error.problem) and error.context_mark:
            message = "this line is not 'key: value', with a space after the colon."
            return Origin(self.source, error.context_mark.line + 1).error("", message)
        mend = "Check brackets and indentation (no tabs), and quote any text that holds ': ' or '#'."
        return origin.error(self.key, f"can't be read: {error.problem}. {mend}", _SyntaxError)

    def error(self, event: Any, message: str, kind: type[VariantError] = VariantError) -> VariantError:
        return Origin(self.source, event.start_mark.line + 1).error(self.key, message, kind)

    def value(self, event: Any, depth: int) -> Any:
        """Returns the value that begins with this event, reading as many more events as it needs."""
        if depth > limits.NESTING:
            raise self.error(event, _TOO_DEEP)
        before = self.values
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"the alias *{event.anchor} has no finished anchor before it.")
            value, size = self.anchors[event.anchor]
            self.values += size
        elif event.tag and not _PLAIN_TAG.fullmatch(event.tag):
            raise self.error(event, f"the YAML tag {quote(event.tag)} has no meaning here; remove it.")
        elif isinstance(event, yaml.ScalarEvent):
            self.scalars.append(event)
            null = not event.style and not event.tag and event.value.lower() in ("", "~", "null")
            value = Null(event.value) if null else self.unfolded(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self.until(yaml.SequenceEndEvent)]
        else:
            value = self.mapping(depth)
        self.values += 1
        if self.values > limits.VALUES:
            raise self.error(event, f"more than {limits.VALUES:,} values with aliases expanded, the limit.")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.values - before
        return value

    def unfolded(self, event: Any) -> str:
        """Returns a scalar's text with its line breaks, which YAML turns into spaces. A row may be a line of cells."""
        start, end, value = event.start_mark, event.end_mark, str(event.value)
        if start.line == end.line or event.style == "|":
            return value
        opener = event.style or ""  # a quotation mark, > or nothing
        rows = self.rows[start.line : end.line + 1]
        rows[-1] = rows[-1][: end.column]
        rows[0] = "" if opener == ">" else rows[0][start.column :]
        first, rest = rows[0].strip(f" {opener}"), [row.rstrip() for row in rows[1:]]

        # The rows may be a picture, so their indentation is kept. The first row stays in its own column if the others
        # were typed under it, and otherwise moves to their margin.
        margin = min((len(row) - len(row.lstrip()) for row in rest if row), default=0)
        column = start.column + len(opener)
        begins_its_row = not self.rows[start.line][: start.column].strip()
        others_are_under_it = begins_its_row or margin > column // 2
        indent = " " * (column if others_are_under_it else margin)
        picture = textwrap.dedent("\n".join([indent + first, *rest])).strip(f"\n{opener}")
        return picture if picture.split() == value.split() else value  # escapes and comments are left to YAML

    def refuse_lost_rows(self, first: int) -> None:
        """Refuses a row of a picture that begins with #, and so is a comment to YAML. `first` is its key's line."""
        texts = [event for event in self.scalars if event.value]
        inside = {line for text in texts for line in range(text.start_mark.line, text.end_mark.line)}
        ends = {text.end_mark.line: text.end_mark.column for text in texts}
        last = max([first, *ends])
        for line in range(first, len(self.rows)):
            row = self.rows[line]
            if line > last and row[:1].strip(" #-"):  # the next key
                return
            if line not in inside and _COMMENTED_ROW.search(row[ends.get(line, 0) :]):
                raise Origin(self.source, line + 1).error(self.key, _LOST_ROW)

    def until(self, end: type) -> Iterator[Any]:
        """Yields the events before the next one of this type."""
        while not isinstance(event := next(self.events), end):
            yield event

    def mapping(self, depth: int) -> Any:
        """Returns the mapping that has just begun, or a list if it is a set of sets."""
        found: dict[str, Any] = {}
        members = []
        for event in self.until(yaml.MappingEndEvent):
            key = self.value(event, depth + 1)
            if not isinstance(key, str):
                if depth and not found and isinstance(self.value(next(self.events), depth + 1), Null):
                    members.append(key)  # of a set of sets: {{1, 2}, {2, 3}}
                    continue
                raise self.error(event, "a key must be a word, not a list or a mapping.")
            if not depth:
                self.key = key
                self.lines[key], self.scalars = event.start_mark.line + 1, []
            if key in found and self.key.lower().endswith("lines") and depth:  # {(1,2),(2,3)} is no mapping
                message = f"can't be read: {quote(key)} is repeated; write a list in square brackets."
                raise self.error(event, message, _SyntaxError)
            if key in found:
                mend = "write a list in square brackets" if depth and isinstance(found[key], Null) else "keep one"
                raise self.error(event, f"the key {quote(key)} is repeated; {mend}.")
            found[key] = self.value(next(self.events), depth + 1)
            if not depth and loose_spelling(key) in ("shapes", "sweep"):
                self.refuse_lost_rows(event.start_mark.line)
        return [*members, *found] if members else found
