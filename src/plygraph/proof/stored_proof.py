"""A proof's folder: how it is written, and read back. `docs/proofs.md` gives the format."""

import contextlib
import itertools
import json
import math
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any, get_args

import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import PLAYERS
from plygraph.games.position import Position, cells_of, read_board
from plygraph.proof.certificate import Case, Certificate, Claim, Reason, Step
from plygraph.proof.checker_rules import FlawError, require
from plygraph.proof.conclusion import horizon
from plygraph.proof.model import check_game, check_keys
from plygraph.proof.result import Proved, reporting_flaws, verify
from plygraph.store import folders
from plygraph.store.columns import of_type
from plygraph.store.destination import claiming
from plygraph.store.folders import MANIFEST, STAMPS, SUMMARY, DamagedError, check_replaceable
from plygraph.store.reading import Folder
from plygraph.support.errors import FailedProofError
from plygraph.support.files import write_json

FORMAT = 2

_TEXT, _NUMBER = pa.string(), pa.int64()
_COLUMNS = {
    "cases": {"id": _NUMBER, "claim": _NUMBER, "board": _TEXT, "ply": _NUMBER, "one_sided": pa.bool_()},
    "steps": {
        **dict.fromkeys(("claim", "case"), _NUMBER),
        **dict.fromkeys(("reply", "answers", "reason", "run", "pairs"), _TEXT),
        **dict.fromkeys(("target", "symmetry"), _NUMBER),
    },
    "symmetries": {"id": _NUMBER, "images": _TEXT},
    "lines": {"id": _NUMBER, "cells": _TEXT, "marks": _TEXT},
}
_MANIFEST_KEYS = {
    *("kind", "format", "variant", "cell_names", "rules", "root", "claims", "parts"),
    *("summary_checksum", "checksum"),
}
_SUMMARY_KEYS = {
    *("name", "board", "x_wins", "o_wins", "value", "move", "plies_to_end"),
    *("checked", "choices", "nodes", "seconds"),
}
_ADDED_IN_FORMAT_2 = {"rules", "lines", "board", "checked"}  # among those keys and the tables
_BATCH_ROWS = 20_000  # that are held as Python objects at once
_REMEMBERED = 1 << 16  # lists of moves, as a proof has the same ones again and again
_MALFORMED = (pa.ArrowException, OSError, ValueError, LookupError, TypeError, AttributeError)

Row = tuple[Any, ...]


def _line_rows(game: PlacingRules) -> list[Row]:
    """Returns the rows of the table of lines."""
    return [
        (number, " ".join(game.names[cell] for cell in line), owners)
        for number, (line, owners) in enumerate(zip(game.lines, game.owners, strict=True))
    ]


def _rules(game: PlacingRules) -> dict[str, Any]:
    """Returns the manifest's rules. With the lines, they are all that someone else's checker needs of the game."""
    goal = game.goal
    return {
        "start": game.spell(game.start),
        "movers": "".join(game.mover_at(ply) for ply in range(game.playable.bit_count())),
        "marks": game.marks,
        "line_winner": {"X": goal.x_line, "O": goal.o_line},
        "full_board": goal.full_board,
        "scored": goal.scored,
        "columns": [[game.names[cell] for cell in stack] for stack in game.stacks] if game.gravity else None,
        "banned_openings": [game.names[cell] for cell in cells_of(game.banned)],
        "last_ply": horizon(game),
    }


def _rows(certificate: Certificate) -> dict[str, Iterator[Row]]:
    """Returns the rows of each table, which are made as they are read."""
    game, numbers = certificate.game, {claim: number for number, claim in enumerate(certificate.claims)}

    @lru_cache(_REMEMBERED)
    def named(cells: tuple[int, ...]) -> str:
        return " ".join([game.move_names[cell] for cell in cells])

    @cache
    def paired(pair: tuple[int, ...]) -> str:
        return "-".join([game.move_names[cell] for cell in pair])

    def step_row(claim: int, case: int | None, reply: int | None, step: Step) -> Row:
        answers, reason, run, pairs, target, symmetry = step
        replied = None if reply is None else game.move_names[reply]
        return claim, case, replied, named(answers), reason, named(run), " ".join(map(paired, pairs)), target, symmetry

    def case_rows() -> Iterator[Row]:
        for number, case in enumerate(certificate.cases):
            yield number, numbers[case.claim], game.spell(case.position), case.ply, case.one_sided

    def step_rows() -> Iterator[Row]:
        for claim, step in certificate.claims.items():
            yield step_row(numbers[claim], None, None, step)
        for number, case in enumerate(certificate.cases):
            for reply, step in case.steps.items():
                yield step_row(numbers[case.claim], number, reply, step)

    return {
        "cases": case_rows(),
        "steps": step_rows(),
        "symmetries": ((i, named(image)) for i, image in enumerate(certificate.symmetries)),
        "lines": iter(_line_rows(game)),
    }


def _write_table(folder: Path, table: str, rows: Iterator[Row]) -> dict[str, Any]:
    """Writes one table as Parquet, and returns what the manifest says of it."""
    path, written = folder / f"{table}.parquet", 0
    schema = pa.schema(_COLUMNS[table], {STAMPS["proof"]: str(FORMAT)})
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while batch := list(itertools.islice(rows, _BATCH_ROWS)):
            columns = list(map(of_type, zip(*batch, strict=True), schema.types))
            writer.write_table(pa.Table.from_arrays(columns, schema=schema))
            written += len(batch)
    return _part(path, written)


def _part(path: Path, rows: int) -> dict[str, Any]:
    """Returns what the manifest says of a table."""
    return {"path": path.name, "rows": rows, "bytes": path.stat().st_size, "sha256": folders.file_checksum(path)}


def write_proof(proved: Proved, folder: Path) -> None:
    """Writes a proof into a folder that nobody reads yet. The summary comes last."""
    certificate, summary = proved
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {
        "kind": "proof",
        "format": FORMAT,
        "variant": certificate.game.stored_keys(),
        "cell_names": list(certificate.game.names),
        "rules": _rules(certificate.game),
        "root": certificate.game.spell(certificate.root),
        "claims": [claim._asdict() for claim in certificate.claims],
        "parts": {table: [_write_table(folder, table, rows)] for table, rows in _rows(certificate).items()},
        "summary_checksum": folders.json_checksum(summary),
    }
    write_json(folder / MANIFEST, folders.signed(manifest))
    write_json(folder / SUMMARY, summary)


def save_proof(proved: Proved, out: Path) -> None:
    """Writes a proof beside `out`, and then puts it in place of any proof that was there."""
    check_replaceable(out, "proof")
    with claiming(out, "proof") as destination:
        write_proof(proved, destination.staged)
        destination.install()


def _board(game: PlacingRules, text: str) -> Position:
    """Returns the position that a text spells, or raises ValueError unless it is this game's own spelling."""
    position = read_board(text)
    if game.spell(position) != text or position.taken & ~game.playable:
        raise ValueError(text)
    return position


def _unordered(lines: Iterable[Row]) -> list[tuple[list[str], str]]:
    """Returns rows of lines in a form that ignores their order, and the order of their cells."""
    return sorted((sorted(cells.split()), marks) for _, cells, marks in lines)


def _claim(game: PlacingRules, holder: str, aim: Any, last_ply: int | None) -> Claim:
    """Returns a claim of the manifest's, or raises ValueError if it is malformed."""
    is_ply = type(last_ply) is int and 0 <= last_ply <= game.playable.bit_count()
    if holder not in PLAYERS or aim not in ("make", "block") or not (last_ply is None or is_ply):
        raise ValueError(holder, aim, last_ply)
    return Claim(holder, aim, last_ply)


def _without_repeats(members: list[tuple[str, Any]]) -> None:
    """Raises if an object in JSON has a key twice, as readers differ over which value counts."""
    if len(dict(members)) < len(members):
        raise FlawError(f"{MANIFEST} or {SUMMARY} gives a key twice")


def _require_names(found: Iterable[str], expected: Iterable[str], where: str) -> None:
    """Raises unless a file has just the keys, or the columns, of the format."""
    counted, wanted = Counter(list(found)), Counter(sorted(expected))
    for name in counted - wanted:
        raise FlawError(f"{where} has {name!r}, which the checker does not model")
    for name in wanted - counted:
        raise FlawError(f"{where} lacks {name!r}")


class StoredProof:
    """A proof's folder, of which only the manifest and the summary are read until more is asked for."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Folder(folder, "proof", FORMAT)
        self.manifest, self.summary = self.folder.manifest, self.folder.summary
        self.game = self.folder.game().placing  # if its pieces move, the checker refuses it by its keys

    def verify(self) -> None:
        """Checks every byte of the folder against its checksum."""
        self.folder.require_sealed()
        with self.folder.expecting_keys():
            for part in itertools.chain(*self.manifest["parts"].values()):
                if folders.file_checksum(self.folder.file(part["path"])) != part["sha256"]:
                    raise self.folder.foreign(part["path"])

    def _read(self, table: str) -> Iterator[Row]:
        """Yields a table's rows."""
        with pq.ParquetFile(self.folder.root / f"{table}.parquet") as file:
            for batch in file.iter_batches(_BATCH_ROWS, columns=list(_COLUMNS[table])):
                columns = (batch[name].cast(kind).to_pylist() for name, kind in _COLUMNS[table].items())
                yield from zip(*columns, strict=True)

    def _read_numbered(self, table: str) -> list[Row]:
        """Returns a table's rows in the order of their ids, which must count up from 0."""
        rows = sorted(self._read(table), key=itemgetter(0))
        require([row[0] for row in rows] == list(range(len(rows))), f"{table}.parquet repeats or skips an id")
        return rows

    def _certificate(self) -> Certificate:
        """Returns the certificate, with every row and every claim in the folder, so that the checker overlooks none."""
        game, numbers = self.game, {name: cell for cell, name in enumerate(self.game.move_names)}

        @lru_cache(_REMEMBERED)
        def cells(text: str) -> tuple[int, ...]:
            return tuple([numbers[name] for name in text.split()])

        @cache
        def pair(text: str) -> tuple[int, ...]:
            return tuple([numbers[name] for name in text.split("-")])

        claims = dict(enumerate(_claim(game, **claim) for claim in self.manifest["claims"]))
        require(len(set(claims.values())) == len(claims), f"{MANIFEST} repeats a claim")
        cases: dict[int, Case] = {}
        for number, claim, board, ply, one_sided in self._read_numbered("cases"):
            require(one_sided is not None, "cases.parquet has a null in one_sided")
            cases[number] = Case(claims[claim], _board(game, board), int(ply), one_sided, {})
        first_steps: dict[Claim, Step] = {}
        reasons = {reason: reason for reason in get_args(Reason)}
        for claim, case, reply, answers, reason, run, pairs, target, symmetry in self._read("steps"):
            step = Step(cells(answers), reasons[reason], cells(run), tuple(map(pair, pairs.split())), target, symmetry)
            if case is None:
                require(reply is None, "steps.parquet gives a reply to a claim's first step")
                require(claims[claim] not in first_steps, "steps.parquet repeats a claim's first step")
                first_steps[claims[claim]] = step
            else:
                move = None if reply is None else numbers[reply]
                require(claims[claim] == cases[case].claim, "steps.parquet gives a step another claim than its case's")
                require(move not in cases[case].steps, "steps.parquet repeats a reply in a case")
                cases[case].steps[move] = step
        require(len(first_steps) == len(claims), "One of its claims has no first step")
        symmetries = [cells(images) for _, images in self._read_numbered("symmetries")]
        return Certificate(game, _board(game, self.manifest["root"]), first_steps, list(cases.values()), symmetries)

    def read(self) -> Proved:
        """Returns the proof if its folder is whole and well formed. Its strategies have not been checked."""
        self.verify()
        proved = self._unchecked()
        self._check_folder()
        return proved

    def checked(self, processes: int | None = None) -> Proved:
        """Returns the proof once its strategies, its checksums and its folder have all been checked.

        The strategies come first, because a strategy that fails says more than a checksum that does.
        """
        proved = self._unchecked()
        with self.folder.expecting_keys():
            verify(proved, processes=processes)
        self.verify()
        self._check_folder()
        return proved

    @contextlib.contextmanager
    def _expecting_a_proof(self) -> Iterator[None]:
        """Turns a flaw, or an error from malformed tables, into an error for the user."""
        try:
            with reporting_flaws(self.game):
                yield
        except FailedProofError:
            raise
        except _MALFORMED:
            self.verify()
            raise DamagedError(
                f"the tables in {self.folder.shown} don't form a proof.", "Prove the game again."
            ) from None

    def _unchecked(self) -> Proved:
        """Returns the proof as it was stored, and marked as unchecked whatever its summary says."""
        with self._expecting_a_proof():
            check_keys(self.manifest["variant"])
            check_game(self.game)
            added = {"board": self.manifest["root"]} if self.manifest["format"] == 1 else {}
            return Proved(self._certificate(), added | self.summary | {"checked": False})

    def _check_folder(self) -> None:
        """Checks all that the folder says besides its strategies and their result."""
        with self._expecting_a_proof():
            self._check_keys()
            self._check_tables()
            self._check_rules()

    def _check_keys(self) -> None:
        """Checks that the manifest and the summary have just the keys of their format, each once."""
        manifest, summary = self.manifest, self.summary
        for name in (MANIFEST, SUMMARY):
            json.loads((self.folder.root / name).read_bytes(), object_pairs_hook=_without_repeats)
        is_known = manifest["kind"] == "proof" and type(manifest["format"]) is int
        require(is_known, f"{MANIFEST} is of a kind or a format that the checker does not model")
        absent = _ADDED_IN_FORMAT_2 if manifest["format"] == 1 else set()
        _require_names(manifest, _MANIFEST_KEYS - absent, MANIFEST)
        _require_names(manifest["parts"], set(_COLUMNS) - absent, f"{MANIFEST}, under parts,")
        _require_names(summary, _SUMMARY_KEYS - absent, SUMMARY)
        nodes, seconds = summary["nodes"], summary["seconds"]
        are_amounts = type(nodes) is int and nodes >= 0 and type(seconds) in (int, float) and 0 <= seconds < math.inf
        require(are_amounts, f"{SUMMARY} gives nodes or seconds that no search can have taken")

    def _check_tables(self) -> None:
        """Checks that each table has just its columns, and is as the manifest describes it."""
        for table, columns in _COLUMNS.items():
            path = self.folder.root / f"{table}.parquet"
            if table not in self.manifest["parts"]:
                require(not path.exists(), f"{MANIFEST} does not list {path.name}")
                continue
            with pq.ParquetFile(path) as file:
                _require_names(file.schema_arrow.names, columns, path.name)
                part = _part(path, file.metadata.num_rows)
            require(self.manifest["parts"][table] == [part], f"{MANIFEST} does not describe {path.name} as it is")

    def _check_rules(self) -> None:
        """Checks that the folder's cells, rules and lines are the variant's, on which the strategies are checked."""
        game = self.game
        stated = {"cell_names": self.manifest["cell_names"] == list(self.game.names)}
        if self.manifest["format"] > 1:
            stated["rules"] = self.manifest["rules"] == _rules(game)
            stated["lines"] = _unordered(self._read_numbered("lines")) == _unordered(_line_rows(game))
        for part, agrees in stated.items():
            if not agrees:
                raise FailedProofError(f"the proof of {game.name} fails: its {part} are not those of its variant.")
