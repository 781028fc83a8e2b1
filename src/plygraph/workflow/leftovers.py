"""What earlier runs have left in a project's folder: results that are damaged, and those of variants that are gone."""

import time
from collections.abc import Collection
from pathlib import Path

from plygraph.graphs.manifest import build_id
from plygraph.graphs.stored import StoredGraph
from plygraph.store.folders import SUMMARY, UNSETTLED
from plygraph.support.errors import VariantError
from plygraph.workflow.console import Notice
from plygraph.workflow.game_inputs import changed_input
from plygraph.workflow.inventory import RESERVED
from plygraph.workflow.listed import ListedVariant, written_stamp


def _fault(variant: ListedVariant) -> str | None:
    """Returns why what is stored for a variant can't be used, or None. Snakemake sees only that its files are there."""
    is_proved = variant.method == "proof"
    folder = Path("data/proofs" if is_proved else "data/graphs", variant.name)
    if not any(folder.glob("[!.]*")) or (folder / UNSETTLED).exists():
        return None
    if variant.method in ("parts", "shards") and not (folder / SUMMARY).exists():  # it is still being built
        return None
    try:
        if is_proved:
            from plygraph.proof.stored_proof import StoredProof

            proof = StoredProof(folder)
            proof.verify()
            return None if build_id(proof.game) == build_id(variant.game) else f"{folder} is another game's."
        stored = StoredGraph(folder)
        if variant.method == "whole":
            stored.verify()
    except VariantError as error:
        return error.cause
    if stored.manifest["build"] != build_id(variant.game):
        return f"{folder} is another game's."
    return changed_input(variant.name) if variant.file else None


def stamp_of(variant: ListedVariant, notices: list[Notice]) -> str:
    """Returns what the variant's stamp should say. Snakemake solves it again whenever that changes.

    So the stamp of a result that is damaged gains the time, and then keeps it.
    """
    written = written_stamp(variant.name)
    if not written.startswith(variant.stamp):
        return variant.stamp
    if fault := _fault(variant):
        notices.append(Notice(f"{variant.name}: making it again.", fault))
        return f"{variant.stamp} repaired at {time.time()}"
    return written


def orphans(listed: Collection[str], built: Collection[str]) -> list[str]:
    """Returns the folders of results whose variant or family is no longer listed, and is not `built` for the papers."""
    folders = (
        path
        for parent in ("figures", "data/graphs", "data/proofs", "data/sweeps")
        for path in Path(parent).glob("[!.]*")
    )
    unlisted = {path.as_posix() for path in folders if path.is_dir() and path.name not in (*listed, *RESERVED)}
    return sorted(unlisted - {f"data/graphs/{name}" for name in built})
