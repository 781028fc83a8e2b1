"""Writes a game's tables to a folder: in one go, or as the steps of a large build, which share only files."""

from pathlib import Path
from typing import Any

from plygraph.games.board_game import with_placing
from plygraph.graphs.build import discard, save, write_whole
from plygraph.graphs.parts import abandon, working
from plygraph.graphs.source import Source
from plygraph.store.destination import claiming


def build(source: Source, out: Path) -> dict[str, Any]:
    """Writes the graph to a folder that holds nothing else, and returns its summary. A large build resumes."""
    return save(source, out)


def build_whole(source: Source, folder: Path) -> None:
    """Writes each table as one file, and leaves any other file in the folder as it is."""
    write_whole(source, folder, source.threads)


def number_states(source: Source, work: Path) -> None:
    """Lists each ply's blocks and numbers their states, which every shard needs."""
    with working(with_placing(source.game), work, index="block", threads=source.threads):
        pass


def build_shard(source: Source, work: Path, ply: int, shard: int, shards: int) -> None:
    """Writes one share of a ply's pieces. The next ply must be finished."""
    with working(with_placing(source.game), work, alone=False, threads=source.threads) as parts:
        parts.write_ply(ply, shard, shards)


def build_parts(source: Source, work: Path, folder: Path) -> None:
    """Writes whatever pieces no shard has written, and puts the graph in place."""
    with claiming(folder) as destination, working(with_placing(source.game), work, threads=source.threads) as parts:
        parts.write_all()
        parts.stage(destination.staged)
        discard(folder)
        destination.fill()
    abandon(work)
