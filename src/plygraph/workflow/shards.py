"""The steps of a large build, as jobs that share only files."""

from pathlib import Path

from plygraph.graphs.build import discard
from plygraph.graphs.parts import abandon, working
from plygraph.graphs.placement import PlacementGraph
from plygraph.store.destination import claiming


def index(source: PlacementGraph, work: Path) -> None:
    """Lists each ply's blocks and numbers their states, which every shard needs."""
    with working(source.game, work, index="block", threads=source.threads):
        pass


def write(source: PlacementGraph, work: Path, ply: int, shard: int, shards: int) -> None:
    with working(source.game, work, alone=False, threads=source.threads) as parts:
        parts.write_ply(ply, shard, shards)


def finish(source: PlacementGraph, work: Path, out: Path) -> None:
    """Writes whatever pieces no shard has written, and puts the graph in place."""
    with claiming(out) as destination, working(source.game, work, threads=source.threads) as parts:
        parts.write_all()
        parts.stage(destination.staged)
        discard(out)
        destination.fill()
    abandon(work)
