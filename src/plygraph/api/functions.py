"""The public functions."""

import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, cast

from plygraph.analysis.compare import PROOF_SECONDS, Options, comparison_table, read_measures, read_orders
from plygraph.api import comparing, drawing, families, proving, references, solving
from plygraph.api.graph import Graph
from plygraph.api.proof import Proof, from_proved
from plygraph.api.variant import Variant
from plygraph.figures.kinds import FAMILY_KIND
from plygraph.games.game import Game
from plygraph.games.python.checked_rules import RulesError, program_of
from plygraph.games.python.rules import Rules
from plygraph.games.variants.python_families import game_or_family
from plygraph.games.variants.python_files import GameClass
from plygraph.graphs.families import source_for
from plygraph.proof.proving import Budget
from plygraph.support.amounts import read_seconds
from plygraph.support.errors import VariantError, quote
from plygraph.support.files import as_path
from plygraph.support.markup import printable

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

VariantLike = Variant | Rules | Game | Graph | Proof | str | os.PathLike[str]
Compared = VariantLike | type[Rules]


def _open(variant: VariantLike) -> references.GameOrGraph:
    if isinstance(variant, Variant):
        return variant.definition
    if isinstance(variant, Rules):
        return program_of(variant)
    if isinstance(variant, Game):
        return variant
    if isinstance(variant, Graph):
        return variant.source
    if isinstance(variant, Proof):
        return source_for(variant.game)
    if isinstance(variant, type) and issubclass(variant, Rules):
        raise VariantError(f"{variant.__name__} is a class. Give a game of that class: {variant.__name__}().")
    if not isinstance(variant, str | os.PathLike):
        wanted = "a catalog name, a path, a plygraph.Variant or a plygraph.Rules"
        raise VariantError(f"{quote(variant)} is not a variant. Give {wanted}.")
    return references.open_reference(variant)


def _open_family(variant: Compared, sweep: Mapping[str, Any]) -> references.GameOrGraph:
    """Opens what `_open` does, or a class of Rules, and sweeps it."""
    if isinstance(variant, type) and issubclass(variant, Rules):
        return game_or_family(GameClass(variant), (), sweep)
    if isinstance(variant, str | os.PathLike):
        return references.open_reference(variant, (), sweep)
    return references.swept(_open(variant), sweep)


def _open_families(variants: Any, sweep: Mapping[str, Any] | None) -> list[references.GameOrGraph]:
    if not isinstance(sweep, Mapping | None):
        raise VariantError(f"sweep: {quote(sweep)} is not a dict of each key's values, such as {{'n': range(1, 31)}}.")
    # An iterator can be read only once, and each variant needs it.
    listed = {key: list(values) if isinstance(values, Iterator) else values for key, values in (sweep or {}).items()}
    return [_open_family(variant, listed) for variant in _each(variants)]


def _each(variants: Any) -> Iterable[Any]:
    is_one = isinstance(variants, str | os.PathLike | Rules) or not isinstance(variants, Iterable)
    return [variants] if is_one else cast(Iterable[Any], variants)


def solve(
    variant: VariantLike, *, depth: int | None = None, threads: int | None = None, max_memory: str | int | None = None
) -> Graph:
    """Enumerate and solve a game: a catalog name, the path of a file, a `Variant` or a `Rules`.

    With `depth`, only the states within that many moves are listed.
    """
    given = _open(variant) if depth is None else references.to_depth(_open(variant), depth)
    how_to_prove = " plygraph.prove finds who wins without listing the states."
    try:
        return Graph(solving.solve(given, threads, max_memory, how_to_prove))
    except RulesError as mistake:
        raise mistake.with_traceback(None) from None  # its message has the lines that matter


def draw(variants: VariantLike | Iterable[VariantLike], kind: str = "layered", **options: Any) -> "Figure":
    """Draw games side by side, on one scale, with one legend and one note. The options are those of `Graph.draw`.

    The kind "family" draws the members of one sweep, and also takes the `sweep` of `compare`.
    """
    if kind == FAMILY_KIND:
        given = _open_families(variants, options.pop("sweep", None))
        return families.draw_family(given, Budget(PROOF_SECONDS), **options)
    sources = [references.source_of(_open(variant)) for variant in _each(variants)]
    return drawing.draw(sources, kind, **options)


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
    game = references.game_of(_open(variant))
    seconds = None if time_limit is None else read_seconds(time_limit, "time_limit")
    return Proof(proving.prove(game, after, Budget(seconds, threads, max_memory), shortest))


def load_proof(folder: str | os.PathLike[str]) -> Proof:
    """Open a stored proof. Its files are verified against their checksums; `check` verifies its strategies."""
    from plygraph.proof.stored_proof import StoredProof

    return from_proved(StoredProof(as_path(folder)).read())


def load(
    folder: str | os.PathLike[str], plies: int | Iterable[int] | None = None, columns: str | Iterable[str] | None = None
) -> Graph:
    """Open a built graph. `plies` and `columns` limit `states` and `edges`; an edge goes with its source."""
    from plygraph.graphs.frames import check_columns
    from plygraph.graphs.stored import StoredGraph

    if not isinstance(folder, str | os.PathLike):
        raise VariantError(f"{quote(folder)} is not the path of a folder.")
    source = StoredGraph(folder)
    names = None
    if isinstance(columns, Iterable) and not isinstance(columns, str):
        names = list(columns)
    elif columns is not None:
        names = [str(columns)]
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
    variants: Compared | Iterable[Compared] | Mapping[Any, Compared],
    *,
    sweep: Mapping[str, Any] | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
    proof_seconds: float | str = PROOF_SECONDS,
    measures: bool | str | Iterable[str] = False,
    sort: str | Iterable[str] | None = None,
) -> "pd.DataFrame":
    """Return a row for each variant, and for each member of a family, indexed by name. A dict gives its own names.

    `sweep` makes a family of each variant, or of a class of `Rules`: {"n": range(1, 31)}.
    A game that is too large to enumerate gets its value by proof, if `proof_seconds` of search settle it.
    `measures` adds those of each graph's structure and play: all of them, or the columns that it lists.
    `sort` is a column or several; "-column" has the greatest first.
    """
    budget = Budget(read_seconds(proof_seconds, "proof_seconds"), threads, max_memory)
    options, orders, names = Options(budget, read_measures(measures)), read_orders(sort), {}
    if isinstance(variants, Mapping):
        names, variants = {place: printable(str(name)) for place, name in enumerate(variants)}, variants.values()
    rows = comparing.compare(_open_families(variants, sweep), options, orders, names)
    return comparison_table(rows, options.measures).set_index("name")
