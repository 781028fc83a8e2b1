"""The public functions."""

import numbers
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from plygraph.analysis import compare as comparing
from plygraph.api import references
from plygraph.api.graph import Graph
from plygraph.api.proof import Proof, from_proved
from plygraph.api.variant import Variant
from plygraph.game.typed_positions import read_typed
from plygraph.runtime.files import as_path
from plygraph.tables.computed import Computed
from plygraph.tables.source import Source
from plygraph.text.amounts import read_seconds
from plygraph.text.errors import TooLargeError, VariantError, quote
from plygraph.variant.definition import Definition

if TYPE_CHECKING:
    import pandas as pd

VariantLike = Variant | Graph | Proof | str | os.PathLike[str]


def _open(variant: VariantLike) -> Definition | Source:
    if isinstance(variant, Variant):
        return variant._definition
    if isinstance(variant, Graph):
        return variant._source
    if isinstance(variant, Proof):
        return Computed(variant._game)
    if not isinstance(variant, str | os.PathLike):
        raise VariantError(f"{quote(variant)} is not a variant. Give a catalog name, a path or a plygraph.Variant.")
    return references.open_reference(variant)


def solve(variant: VariantLike, *, threads: int | None = None, max_memory: str | int | None = None) -> Graph:
    """Enumerate and solve a variant: a catalog name, the path of a file, or a `Variant`."""
    graph = Graph(source := references.source_of(_open(variant), threads, max_memory))
    try:
        graph.summary  # noqa: B018  it is solved now, so that a refusal comes from here
        return graph
    except TooLargeError as refusal:
        if not source.presenter.only_places:
            raise
        raise TooLargeError(f"{refusal} plygraph.prove finds who wins without listing the states.") from None


def prove(
    variant: VariantLike,
    after: str | Iterable[str] | None = None,
    *,
    shortest: bool = False,
    time_limit: float | str | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
) -> Proof:
    """Find by search who wins, after some moves. What `time_limit` seconds don't settle is None in the summary.

    The result is checked before it is returned. If that would take longer than the search did, `checked` is False
    in the summary, and `Proof.check` takes the time that it needs.
    """
    from plygraph.proof.prover import Prover

    game, seconds = _open(variant).game, None if time_limit is None else read_seconds(time_limit, "time_limit")
    typed = read_typed(game, after)
    prover = Prover(game, typed.position, threads, max_memory)
    prover.settle(seconds, shortest)
    prover.check()
    return Proof(game, typed, prover.summary(), prover.written_down)


def load_proof(folder: str | os.PathLike[str]) -> Proof:
    """Open a stored proof. Its files are verified against their checksums; `check` verifies its strategies."""
    from plygraph.proof.stored_proof import StoredProof

    return from_proved(StoredProof(as_path(folder)).read())


def load(
    folder: str | os.PathLike[str], plies: int | Iterable[int] | None = None, columns: str | Iterable[str] | None = None
) -> Graph:
    """Open a built graph. `plies` and `columns` limit `states` and `edges`; an edge goes with its source."""
    from plygraph.tables.frames import check_columns
    from plygraph.tables.stored import Stored

    if not isinstance(folder, str | os.PathLike):
        raise VariantError(f"{quote(folder)} is not the path of a folder.")
    source = Stored(folder)
    several = isinstance(columns, Iterable) and not isinstance(columns, str)
    names = None if columns is None else [*columns] if several else [str(columns)]
    check_columns(source, names or ())
    if plies is None:
        return Graph(source, None, names)
    asked = list(plies) if isinstance(plies, Iterable) else [plies]
    chosen = [ply for ply in source.plies if ply in asked]
    if not all(isinstance(ply, numbers.Integral) for ply in asked) or (asked and not chosen):
        raise VariantError(
            f"plies: {quote(plies)} names no ply; they run from {source.plies[0]} to {source.plies[-1]}."
        )
    return Graph(source, chosen, names)


def compare(
    variants: VariantLike | Iterable[VariantLike],
    *,
    threads: int | None = None,
    max_memory: str | int | None = None,
    proof_seconds: float | str = comparing.PROOF_SECONDS,
) -> "pd.DataFrame":
    """A row for each variant, and for each member of a family, indexed by name.

    A game that is too large to enumerate gets its value by proof, if `proof_seconds` of search settle it.
    """
    allowance = comparing.Allowance(threads, max_memory, read_seconds(proof_seconds, "proof_seconds"))
    listed = variants if isinstance(variants, Iterable) and not isinstance(variants, str | os.PathLike) else [variants]
    opened = [references.comparable(_open(variant), threads, max_memory) for variant in listed]
    return comparing.comparison_table(list(comparing.compare(opened, allowance))).set_index("name")
