"""What a command's VARIANT, or a function's first argument, refers to."""

import os
from collections.abc import Sequence

from plygraph.game.identity import keys_to_store
from plygraph.proof.result import Proved
from plygraph.store.folders import holds_proof
from plygraph.tables.source import Source
from plygraph.tables.sources import source_for
from plygraph.variant.definition import Definition, from_reference, from_stored
from plygraph.variant.layers import catalog


def open_reference(reference: str | os.PathLike[str], assignments: Sequence[str] = ()) -> Definition | Source:
    """A catalog name, a variant file or a folder. A proof, or a graph with --set, gives only its variant."""
    in_catalog = isinstance(reference, str) and reference in catalog()
    if in_catalog or not reference or not os.path.isdir(reference):  # noqa: PTH112
        return from_reference(reference).overridden(assignments)
    if holds_proof(reference):
        from plygraph.proof.stored_proof import StoredProof

        return from_stored(keys_to_store(StoredProof(reference).game)).overridden(assignments)
    from plygraph.tables.stored import Stored

    stored = Stored(reference)
    return from_stored(keys_to_store(stored.game)).overridden(assignments) if assignments else stored


def stored_proof(reference: str, assignments: Sequence[str] = ()) -> Proved | None:
    """The proof in a folder, unless --set makes it another game's."""
    if assignments or reference in catalog() or not holds_proof(reference or os.devnull):
        return None
    from plygraph.proof.stored_proof import StoredProof

    return StoredProof(reference).read()


def source_of(opened: Definition | Source, threads: int | None = None, max_memory: str | int | None = None) -> Source:
    return opened if isinstance(opened, Source) else source_for(opened.game, threads, max_memory)


def comparable(
    opened: Definition | Source, threads: int | None = None, max_memory: str | int | None = None
) -> Definition | Source:
    """A family as it is, and anything else as a source."""
    return opened if isinstance(opened, Definition) and opened.sweep else source_of(opened, threads, max_memory)
