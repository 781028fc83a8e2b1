"""What a command's VARIANT, or a function's first argument, refers to."""

import os
from collections.abc import Sequence

from plygraph.game.identity import keys_to_store
from plygraph.game.python.program import Program
from plygraph.game.rules import BoardGame, with_cells
from plygraph.proof.result import Proved
from plygraph.store.folders import holds_proof
from plygraph.tables.source import Source
from plygraph.tables.sources import source_for
from plygraph.text.errors import VariantError
from plygraph.variant.definition import Definition, file_of, from_file, from_stored
from plygraph.variant.layers import catalog, is_python
from plygraph.variant.python_files import load_program

Opened = Definition | Program | Source


def overridden(opened: Opened, assignments: Sequence[str]) -> Opened:
    """With --set, a solved graph gives only its variant."""
    if not assignments:
        return opened
    if isinstance(opened, Source) and opened.game.board is None:
        raise VariantError(f"the graph of {opened.name} holds no rules to change.", "Name the game's .py file instead.")
    return (opened if isinstance(opened, Definition) else from_stored(keys_to_store(game_of(opened)))).overridden(
        assignments
    )


def open_reference(reference: str | os.PathLike[str], assignments: Sequence[str] = ()) -> Opened:
    """A catalog name, a variant file, a game in Python or a folder. A proof gives only its variant."""
    in_catalog = isinstance(reference, str) and reference in catalog()
    if in_catalog or not reference or not os.path.isdir(reference):  # noqa: PTH112
        file = file_of(reference)
        return load_program(file, assignments) if is_python(file) else from_file(file).overridden(assignments)
    if holds_proof(reference):
        from plygraph.proof.stored_proof import StoredProof

        return from_stored(keys_to_store(StoredProof(reference).game)).overridden(assignments)
    from plygraph.tables.stored import Stored

    return overridden(Stored(reference), assignments)


def stored_proof(reference: str, assignments: Sequence[str] = ()) -> Proved | None:
    """The proof in a folder, unless --set makes it another game's."""
    if assignments or reference in catalog() or not holds_proof(reference or os.devnull):
        return None
    from plygraph.proof.stored_proof import StoredProof

    return StoredProof(reference).read()


def source_of(opened: Opened, threads: int | None = None, max_memory: str | int | None = None) -> Source:
    if isinstance(opened, Source):
        return opened
    return source_for(opened if isinstance(opened, Program) else opened.game, threads, max_memory)


def game_of(opened: Opened) -> BoardGame:
    """For what needs cells and lines. A game in Python is refused."""
    return opened.game if isinstance(opened, Definition) else with_cells(source_of(opened).game)


def comparable(opened: Opened, threads: int | None = None, max_memory: str | int | None = None) -> Definition | Source:
    """A family as it is, and anything else as a source."""
    return opened if isinstance(opened, Definition) and opened.sweep else source_of(opened, threads, max_memory)
