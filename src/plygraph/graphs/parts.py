"""Builds a large graph as parts, a piece at a time, in a folder of finished work.

Each piece leaves its scores, its part of each table and, last, its census. A piece with a census is done.
So the same steps resume a broken build, and can be shared out between machines.
"""

import contextlib
import json
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from plygraph.games.board_game import PlacingRules
from plygraph.games.game import Evaluation
from plygraph.games.position import Position
from plygraph.graphs import engine_rows
from plygraph.graphs.manifest import build_id, parts_in, seal
from plygraph.graphs.placement import edges_by_ply, summarise
from plygraph.graphs.schema import SCHEMAS, write_part
from plygraph.solvers.engine import estimate
from plygraph.solvers.engine.census import Census, take_census
from plygraph.solvers.engine.driver import GraphCounts, PlyResults, Run, running
from plygraph.solvers.engine.index import Piece
from plygraph.store.folders import DamagedError
from plygraph.support.errors import VariantError
from plygraph.support.files import TEMPORARY_PREFIX, link_or_copy, write_json, write_text

_STAMP = "build"  # the file that says whose work a folder holds


class Parts:
    def __init__(self, game: PlacingRules, run: Run, work: Path) -> None:
        self.game, self.run, self.work = game, run, work
        self.build = build_id(game)
        run.first_ids, run.complete  # noqa: B018  settled before the threads ask

    def _name(self, piece: Piece) -> str:
        return f"part-{piece.ply:02}-{piece.start:010}"

    def _census(self, piece: Piece) -> Path:
        return self.work / "census" / f"{self._name(piece)}.json"

    def pending(self, pieces: Sequence[Piece]) -> list[Piece]:
        return [piece for piece in pieces if not self._census(piece).exists()]

    def _write(self, piece: Piece, here: PlyResults, below: PlyResults) -> None:
        run = self.run
        solved = run.solve(piece, here, below)
        makers = {
            "states": lambda: engine_rows.state_rows(self.game, run, piece),
            "edges": lambda: engine_rows.edge_rows(self.game, run, piece),
            "values": lambda: engine_rows.value_rows(run, solved),
        }
        counts = {}
        for name in self._tables():
            table = makers[name]()
            counts[name] = len(table)
            if len(table) or not piece.ply:
                write_part(self.work / f"{name}.parquet" / f"{self._name(piece)}.parquet", name, [table], self.build)
            del table
        census = take_census(run.index.states(piece, boards=False), counts["edges"], solved.scores)
        score = {} if piece.ply or solved.scores is None else {"score": int(solved.scores[0, 0])}
        openings = list(run.evaluations(solved).items()) if piece.ply == 1 else []
        write_json(self._census(piece), {**census, **score, "openings": openings})

    def _tables(self) -> list[str]:
        return [name for name in SCHEMAS if name != "values" or self.run.complete]

    def write_ply(self, ply: int, shard: int = 0, shards: int = 1) -> None:
        """Writes one shard's pieces of a ply. Every later ply must be done."""
        run = self.run
        run.results(ply + 2, chances=True).discard()
        here, below = run.results(ply, chances=True), run.results(ply + 1, chances=True)
        pieces = self.pending(run.pieces(ply)[shard::shards])
        list(run.each("writing", lambda piece: self._write(piece, here, below), pieces))

    def write_all(self) -> None:
        self.run.workers.progress.expect(self.run.slots(self.pending(self.run.all_pieces)))
        for ply in reversed(self.run.plies):
            self.write_ply(ply)

    def stage(self, folder: Path) -> None:
        """Assembles the finished graph in an empty folder, leaving the work as it is."""
        plies: list[Census] = [Counter() for _ in self.run.plies]
        openings: dict[Position, Evaluation] = {}
        for piece in self.run.all_pieces:
            census = json.loads(self._census(piece).read_bytes())
            openings |= {Position(*marks): Evaluation(*evaluation) for marks, evaluation in census.pop("openings")}
            plies[piece.ply].update(census)
        counted = GraphCounts(plies, plies[0].get("score"), openings, self.run.paths(plies))
        summary = summarise(self.game, self.run.problem, counted)
        for name in self._tables():
            (folder / f"{name}.parquet").mkdir(parents=True)
            for part in parts_in(self.work, name):
                link_or_copy(part, folder / part.relative_to(self.work))
        try:
            seal(folder, self.game, summary, edges_by_ply(plies))
        except DamagedError:
            abandon(self.work)
            raise


def abandon(work: Path) -> None:
    """Deletes a folder of work, its stamp first, so that half of it is never resumed from."""
    (work / _STAMP).unlink(missing_ok=True)
    shutil.rmtree(work, ignore_errors=True)


@contextlib.contextmanager
def working(
    game: PlacingRules, work: Path, *, alone: bool = True, index: str | None = None, **resources: Any
) -> Iterator[Parts]:
    """Opens a folder of work. A process that is `alone` in it first clears out whatever is stale."""
    stamp = work / _STAMP
    build, _, begun = stamp.read_text().partition(" ") if stamp.exists() else ("", "", "")
    resuming = build == build_id(game) and index in (None, begun)
    if not resuming and not alone:
        raise VariantError(f"{work} does not hold this build's index. Delete {work.parent} and run again.")
    # A shard is one of many, and the disk was checked for them all before they began.
    written = sum(path.stat().st_size for path in work.rglob("*")) if alone else 1 << 62
    work.parent.mkdir(parents=True, exist_ok=True)
    index = begun if resuming else index
    problem, plan = estimate.plan(game, "build", folder=work.parent, written=written, index=index, **resources)
    if not resuming:
        abandon(work)
        write_text(stamp, f"{build_id(game)} {plan.index}")
    for unfinished in work.rglob(f"{TEMPORARY_PREFIX}*") if alone else ():
        unfinished.unlink()
    with running(problem, plan, game.name, work) as run:
        yield Parts(game, run, work)
