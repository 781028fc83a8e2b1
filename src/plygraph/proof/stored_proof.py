"""A proof's folder: how it is written, and read back. `docs/proofs.md` gives the format."""

import itertools
import os
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, get_args

import pyarrow as pa
import pyarrow.parquet as pq

from plygraph.game.identity import keys_to_store
from plygraph.game.masks import cells_of
from plygraph.game.notation import read_board
from plygraph.game.outcomes import PLAYERS
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.proof.certificate import Case, Certificate, Claim, Reason, Step
from plygraph.proof.conclusion import horizon
from plygraph.proof.result import Proved, verify
from plygraph.runtime.files import write_json
from plygraph.store import checksums
from plygraph.store.columns import of_type
from plygraph.store.destination import claiming
from plygraph.store.folders import MANIFEST, STAMPS, SUMMARY, DamagedError, check_replaceable
from plygraph.store.reading import Folder
from plygraph.text.errors import FailedProofError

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
_BATCH_ROWS = 20_000
_REMEMBERED = 1 << 16  # lists of moves, as a proof has the same ones again and again
_MALFORMED = (pa.ArrowException, OSError, ValueError, LookupError, TypeError, AttributeError)

Row = tuple[Any, ...]


def _line_rows(game: Game) -> list[Row]:
    lines = (" ".join(game.names[cell] for cell in line) for line in game.lines)
    return [(i, *line) for i, line in enumerate(zip(lines, game.owners, strict=True))]


def _rules(game: Game) -> dict[str, Any]:
    """With the lines, this is all that someone else's checker needs to know of the game."""
    goal = game.goal
    return {
        "start": game.spell(game.start),
        "movers": "".join(game.mover(ply) for ply in range(game.playable.bit_count())),
        "marks": game.marks,
        "line_winner": {"X": goal.x_line, "O": goal.o_line},
        "full_board": goal.full_board,
        "scored": goal.scored,
        "columns": [[game.names[cell] for cell in stack] for stack in game.stacks] if game.gravity else None,
        "banned_openings": [game.names[cell] for cell in cells_of(game.banned)],
        "last_ply": horizon(game),
    }


def _rows(certificate: Certificate) -> dict[str, Iterator[Row]]:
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

    cases = list(enumerate(certificate.cases))
    return {
        "cases": ((i, numbers[c.claim], game.spell(c.position), c.ply, c.one_sided) for i, c in cases),
        "steps": itertools.chain(
            (step_row(numbers[claim], None, None, step) for claim, step in certificate.claims.items()),
            (step_row(numbers[case.claim], i, *each) for i, case in cases for each in case.steps.items()),
        ),
        "symmetries": ((i, named(image)) for i, image in enumerate(certificate.symmetries)),
        "lines": iter(_line_rows(game)),
    }


def _write_table(folder: Path, table: str, rows: Iterator[Row]) -> dict[str, Any]:
    path, written = folder / f"{table}.parquet", 0
    schema = pa.schema(_COLUMNS[table], {STAMPS["proof"]: str(FORMAT)})
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while batch := list(itertools.islice(rows, _BATCH_ROWS)):
            columns = list(map(of_type, zip(*batch, strict=True), schema.types))
            writer.write_table(pa.Table.from_arrays(columns, schema=schema))
            written += len(batch)
    return {"path": path.name, "rows": written, "bytes": path.stat().st_size, "sha256": checksums.of_file(path)}


def write_proof(proved: Proved, folder: Path) -> None:
    """Into a folder that nobody reads yet. The summary comes last."""
    certificate, summary = proved
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {
        "kind": "proof",
        "format": FORMAT,
        "variant": keys_to_store(certificate.game),
        "cell_names": list(certificate.game.names),
        "rules": _rules(certificate.game),
        "root": certificate.game.spell(certificate.root),
        "claims": [claim._asdict() for claim in certificate.claims],
        "parts": {table: [_write_table(folder, table, rows)] for table, rows in _rows(certificate).items()},
        "summary_checksum": checksums.of_json(summary),
    }
    write_json(folder / MANIFEST, checksums.signed(manifest))
    write_json(folder / SUMMARY, summary)


def save_proof(proved: Proved, out: Path) -> None:
    check_replaceable(out, "proof")
    with claiming(out, "proof") as destination:
        write_proof(proved, destination.staged)
        destination.install()


def _board(game: Game, text: str) -> Position:
    position = read_board(text)
    if game.spell(position) != text or position.taken & ~game.playable:
        raise ValueError(text)
    return position


def _unordered(lines: Iterable[Row]) -> set[tuple[frozenset[str], str]]:
    return {(frozenset(str(cells).split()), marks) for _, cells, marks in lines}


def _claim(holder: str, aim: Any, last_ply: int | None) -> Claim:
    if holder not in PLAYERS or aim not in ("make", "block") or not isinstance(last_ply, int | None):
        raise ValueError(holder, aim, last_ply)
    return Claim(holder, aim, last_ply)


class StoredProof:
    """Only the manifest is read until more is asked for."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Folder(folder, "proof", FORMAT)
        self.manifest, self.summary, self.game = self.folder.manifest, self.folder.summary, self.folder.game()

    def verify(self) -> None:
        """Every byte, against its checksum."""
        self.folder.require_sealed()
        with self.folder.expecting_keys():
            for part in itertools.chain(*self.manifest["parts"].values()):
                if checksums.of_file(self.folder.file(part["path"])) != part["sha256"]:
                    raise self.folder.foreign(part["path"])

    def _read(self, table: str) -> Iterator[Row]:
        with pq.ParquetFile(self.folder.root / f"{table}.parquet") as file:
            for batch in file.iter_batches(_BATCH_ROWS, columns=list(_COLUMNS[table])):
                columns = (batch[name].cast(kind).to_pylist() for name, kind in _COLUMNS[table].items())
                yield from zip(*columns, strict=True)

    def _certificate(self) -> Certificate:
        game, numbers = self.game, {name: cell for cell, name in enumerate(self.game.move_names)}

        @lru_cache(_REMEMBERED)
        def cells(text: str) -> tuple[int, ...]:
            return tuple([numbers[name] for name in text.split()])

        @cache
        def pair(text: str) -> tuple[int, ...]:
            return tuple([numbers[name] for name in text.split("-")])

        claims = dict(enumerate(_claim(**claim) for claim in self.manifest["claims"]))
        cases = {
            number: Case(claims[claim], _board(game, board), int(ply), bool(one_sided), {})
            for number, claim, board, ply, one_sided in self._read("cases")
        }
        first_steps, reasons = {}, {reason: reason for reason in get_args(Reason)}
        for claim, case, reply, answers, reason, run, pairs, target, symmetry in self._read("steps"):
            step = Step(cells(answers), reasons[reason], cells(run), tuple(map(pair, pairs.split())), target, symmetry)
            if case is None:
                first_steps[claims[claim]] = step
            else:
                cases[case].steps[None if reply is None else numbers[reply]] = step
        images = {number: cells(text) for number, text in self._read("symmetries")}
        return Certificate(
            game,
            _board(game, self.manifest["root"]),
            first_steps,
            [cases[number] for number in range(len(cases))],
            [images[number] for number in range(len(images))],
        )

    def read(self) -> Proved:
        self.verify()
        return self._as_it_stands()

    def _as_it_stands(self) -> Proved:
        try:
            added = {"board": self.manifest["root"], "checked": False} if self.manifest["format"] == 1 else {}
            return Proved(self._certificate(), added | self.summary)
        except _MALFORMED:
            self.verify()
            raise DamagedError(
                f"the tables in {self.folder.shown} don't form a proof.", "Prove the game again."
            ) from None

    def checked(self, processes: int | None = None) -> Proved:
        """A strategy that fails is named before a checksum that does, as that says more."""
        proved = self._as_it_stands()
        with self.folder.expecting_keys():
            verify(proved, processes=processes)
        self.verify()
        self._require_own_rules()
        return proved

    def _require_own_rules(self) -> None:
        """The strategies were checked on the variant's game, so whatever else the folder says of it must agree."""
        game, stated = self.game, {"cell_names": self.manifest.get("cell_names") == list(self.game.names)}
        if self.manifest["format"] > 1 or "rules" in self.manifest:
            stated["rules"] = self.manifest.get("rules") == _rules(game)
        if self.manifest["format"] > 1 or (self.folder.root / "lines.parquet").exists():
            stated["lines"] = _unordered(self._read("lines")) == _unordered(_line_rows(game))
        for part, agrees in stated.items():
            if not agrees:
                raise FailedProofError(f"the proof of {game.name} fails: its {part} are not those of its variant.")
