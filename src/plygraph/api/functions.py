"""The public functions."""

import numbers
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from plygraph.analysis import compare as comparing
from plygraph.api import references
from plygraph.api.graph import Graph
from plygraph.api.variant import Variant
from plygraph.tables.source import Source
from plygraph.text.errors import VariantError, quote
from plygraph.variant.definition import Definition

if TYPE_CHECKING:
    import pandas as pd

VariantLike = Variant | Graph | str | os.PathLike[str]


def _open(variant: VariantLike) -> Definition | Source:
    if isinstance(variant, Variant):
        return variant._definition
    if isinstance(variant, Graph):
        return variant._source
    if not isinstance(variant, str | os.PathLike):
        raise VariantError(f"{quote(variant)} is not a variant. Give a catalog name, a path or a plygraph.Variant.")
    return references.open_reference(variant)


def solve(variant: VariantLike, *, threads: int | None = None, max_memory: str | int | None = None) -> Graph:
    """Enumerate and solve a variant: a catalog name, the path of a file, or a `Variant`."""
    return Graph(references.source_of(_open(variant), threads, max_memory))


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
    variants: VariantLike | Iterable[VariantLike], *, threads: int | None = None, max_memory: str | int | None = None
) -> "pd.DataFrame":
    """A row for each variant, and for each member of a family, indexed by name."""
    listed = variants if isinstance(variants, Iterable) and not isinstance(variants, str | os.PathLike) else [variants]
    opened = [references.comparable(_open(variant), threads, max_memory) for variant in listed]
    return comparing.comparison_table(comparing.compare(opened, threads, max_memory)).set_index("name")
