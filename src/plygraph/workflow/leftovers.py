"""What earlier runs have left in a project's folder: results that are damaged, and those of variants that are gone."""

import contextlib
import re
from collections.abc import Collection
from pathlib import Path

from plygraph.graphs.manifest import build_id
from plygraph.store.folders import SUMMARY, UNSETTLED
from plygraph.support.errors import VariantError
from plygraph.workflow.console import Notice
from plygraph.workflow.game_inputs import changed_input
from plygraph.workflow.inventory import RESERVED, ListedVariant


def _fault(entry: ListedVariant) -> str | None:
    """Returns why what is stored for a variant can't be used, or None. Snakemake sees only that its files are there."""
    from plygraph.graphs.stored import StoredGraph
    from plygraph.proof.stored_proof import StoredProof

    is_proved = bool(entry.error)  # a variant that is too large to enumerate gets a proof in place of a graph
    folder = Path("data/proofs" if is_proved else "data/graphs", entry.game.name)
    if not any(folder.glob("[!.]*")) or (folder / UNSETTLED).exists():
        return None
    if entry.built != "whole" and not (folder / SUMMARY).exists():  # it is still being built
        return None
    try:
        if is_proved:
            proof = StoredProof(folder)
            proof.verify()
            return None if build_id(proof.game) == build_id(entry.game) else f"{folder} is another game's."
        stored = StoredGraph(folder)
        if entry.built == "whole":
            stored.verify()
    except VariantError as error:
        return error.cause
    if stored.manifest["build"] != build_id(entry.game):
        return f"{folder} is another game's."
    return changed_input(entry.game.name) if entry.file else None


def stamp_of(entry: ListedVariant, remote: bool, warnings: list[Notice]) -> str:
    """Returns the variant's stamp, with a count of repairs. A new count makes Snakemake build the variant again."""
    written = ""
    with contextlib.suppress(OSError, ValueError):
        written = Path(f"data/resolved/{entry.game.name}.txt").read_text().strip()
    if not written.startswith(entry.stamp):
        return entry.stamp
    if remote or not (fault := _fault(entry)):
        return written
    warnings.append(Notice(f"{entry.game.name}: making it again.", fault))
    counted = re.search(r" repair (\d+)$", written)
    repairs = int(counted[1]) if counted else 0
    return f"{entry.stamp} repair {repairs + 1}"


def orphans(names: Collection[str]) -> list[str]:
    """Returns the folders of results whose variant or family is no longer listed."""
    folders = (
        path
        for parent in ("figures", "data/graphs", "data/proofs", "data/sweeps")
        for path in Path(parent).glob("[!.]*")
    )
    return sorted(path.as_posix() for path in folders if path.is_dir() and path.name not in (*names, *RESERVED))
