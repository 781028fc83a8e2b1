"""A row for each variant, or each member of a family, and those rows as a typed table."""

import contextlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from plygraph.engine import estimate
from plygraph.game.goals import GOALS, MARKS
from plygraph.game.identity import keys_of
from plygraph.game.outcomes import OUTCOMES, SIDES
from plygraph.game.pieces.rules import PieceRules
from plygraph.game.presenter import Game
from plygraph.game.rules import BoardGame, PlacingRules, with_cells, with_placing
from plygraph.game.solver import Solver
from plygraph.retrograde import costs
from plygraph.runtime.progress import counted
from plygraph.runtime.workers import Workers
from plygraph.tables.by_names import ByNames
from plygraph.tables.source import Source
from plygraph.tables.sources import source_for
from plygraph.text.errors import NoLinesError, OutOfTimeError, TooLargeError, VariantError, quote, warn
from plygraph.variant.definition import Definition, Member
from plygraph.variant.values import choose

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]
PROOF_SECONDS = 10.0
SWEPT = "sweep_"  # begins the name of each column of swept values
NO_LINES = "no lines"  # the whole `error` of a member that has none
_QUICK_SECONDS = 0.5  # a member that takes longer is given every thread, and the memory, to itself

# Each column's type, in order. A tuple is a categorical's categories.
COLUMNS: dict[str, str | tuple[str, ...]] = {
    **{"name": "str", "title": "str", "board": "str", "k": "int", "turns": "category", "goal": tuple(GOALS)},
    "marks": tuple(MARKS),
    **dict.fromkeys(("format", "cell_count", "line_count"), "int"),
    "symmetry": ("geometric", "full", "subgroup", "none", "canonical"),
    **dict.fromkeys(("symmetry_order", "states", "edges", "positions"), "int"),
    **{
        "method": ("enumeration", "proof"),
        "checked": "bool",
        "complete": "bool",
        "value": OUTCOMES,
        "plies_to_end": "int",
    },
    **{f"{counted}_{side}": "int" for counted in ("states", "endings", "final_positions") for side in SIDES},
    **{f"{counted}_{side}": "float" for counted in ("games", "p") for side in SIDES},
    **{f"tie_fraction_{unit}": "float" for unit in ("endings", "positions", "games", "random")},
    **{"games_up_to_symmetry": "float", "good_openings": "str"},
    **{"pieces": "int", "moving": "str", "cyclic": "bool", "longest_win": "int", "puzzle": "bool"},
    **{"openings": "int", "imbalance": "float", "merge_check": ("whole", "sampled")},
}
MEASURES = {
    **{"cycle_rank": "int", "blunders": "int", "critical_states": "int", "modularity": "float", "communities": "int"},
    **dict.fromkeys(("mean_length", "mean_choices", "blunder_rate"), "float"),
    **{"foresight_x": "int", "foresight_o": "int", "p_draw_lookahead": "float"},
    **{"essential_states": "int", "tree_hash": "str"},
}
SHOWN_MEASURES = {  # to a reader, with their headings
    **{"essential_states": "essential states", "mean_length": "mean length", "mean_choices": "mean choices"},
    **{"blunder_rate": "blunder rate", "foresight_x": "foresight of X", "foresight_o": "foresight of O"},
    "p_draw_lookahead": "lookahead's draws",
}
PLIES = {
    "name": "str",
    **dict.fromkeys(("ply", "states", "positions", "edges"), "int"),
    **{f"{counted}_{side}": "int" for counted in ("states", "endings") for side in SIDES},
    **dict.fromkeys(("branching", "merging", "critical_share", "entropy_bits"), "float"),
    "branchial_components": "int",
}


class Family(NamedTuple):
    """What the row of a sweep's member has under `family`. That is no column, and `public` leaves it out."""

    name: str
    title: str
    swept_keys: tuple[str, ...]


def about(game: BoardGame) -> Row:
    """What is needed to tell a variant from others, and to rebuild it."""
    return {
        "name": game.name,
        "title": game.title,
        "board": game.board.label,
        "k": None if "shapes" in game.keys else getattr(game.board, "k", None),
        "turns": game.turns,
        "goal": game.goal.name,
        "marks": game.marks,
        "pieces": game.keys.get("pieces"),
        "moving": game.movement and game.movement.way,
        "variant": json.dumps(keys_of(game), ensure_ascii=False),
    }


def _about_presented(game: Game) -> Row:
    if not isinstance(game, ByNames):
        return about(with_cells(game))
    return {"name": game.name, "title": game.title, "variant": json.dumps(game.keys, ensure_ascii=False)}


@dataclass(frozen=True)
class Allowance:
    """What each variant of a comparison may use."""

    threads: int | None = None
    max_memory: str | int | None = None
    proof_seconds: float = PROOF_SECONDS
    measures: bool = False  # whether to make its tables, and measure them


def row_of(solver: Solver) -> Row:
    """What the solver does not know is None."""
    unknown = {key: None for key in COLUMNS if key not in solver.summary}
    game, p_x, p_o = solver.game, solver.summary.get("p_x"), solver.summary.get("p_o")
    facts = {"method": "enumeration", "puzzle": game.is_puzzle, "error": None}
    facts |= {
        "openings": len(game.moves(game.start)),
        "imbalance": None if p_x is None or p_o is None else round(abs(p_x - p_o), 14),
    }
    return {**solver.summary, **unknown, **_about_presented(solver.game), **facts}


def _row_without_counts(game: BoardGame, **known: Any) -> Row:
    sizes = {"cell_count": game.playable.bit_count(), "line_count": len(game.lines)}
    return {**dict.fromkeys([*COLUMNS, "error"]), **about(game), **sizes, **known}


def proved_row(game: PlacingRules, summary: Mapping[str, Any], seconds: float) -> Row:
    """For a game that is too large to enumerate, from the summary of a search that had this long."""
    from plygraph.proof.result import as_found

    if game.cut_short:
        return _row_without_counts(game, error="too large to enumerate, and 'depth' cuts off its play")
    if not summary["value"]:
        known = as_found(game, summary)
        error = f"too large to enumerate, and not settled by {seconds:g} s of search: {known}"
        return _row_without_counts(game, method="proof", checked=summary["checked"], error=error)
    return _row_without_counts(
        game, method="proof", **{key: summary[key] for key in ("checked", "value", "plies_to_end")}
    )


def solved_row(source: Source, allowance: Allowance) -> Row:
    row = _solved_row(source, allowance)
    if allowance.measures and row["method"] == "enumeration":
        from plygraph.analysis.measures import all_measures

        with contextlib.suppress(TooLargeError):
            return row | dict.fromkeys(MEASURES) | all_measures(source)
    return row | dict.fromkeys(MEASURES if allowance.measures else ())


def _solved_row(solver: Solver, allowance: Allowance) -> Row:
    """By enumeration or, failing that, by proof."""
    try:
        return row_of(solver)
    except TooLargeError as refusal:
        if solver.game.board is None:
            return {**dict.fromkeys(COLUMNS), **_about_presented(solver.game), "error": str(refusal)}
        game = with_cells(solver.game)
        if game.cut_short or game.movement:
            return _row_without_counts(game, error=str(refusal))
    from plygraph.proof.prover import Prover

    try:
        prover = Prover(with_placing(game), game.start, allowance.threads, allowance.max_memory)
    except TooLargeError as refusal:
        return _row_without_counts(game, error=str(refusal))
    with contextlib.suppress(OutOfTimeError), prover.working(allowance.proof_seconds):
        prover.find_value()
    prover.check()
    return proved_row(prover.game, prover.summary(), allowance.proof_seconds)


def _is_quick(game: BoardGame) -> bool:
    try:
        return (
            costs.plan(game, None) if isinstance(game, PieceRules) else estimate.estimate(with_placing(game), "summary")
        ).seconds <= _QUICK_SECONDS
    except TooLargeError:
        return False


def member_rows(members: Sequence[Member], allowance: Allowance) -> Iterator[Row]:
    """A row for each member. One that is invalid or not settled has its `error`, and the rest go on."""

    def attempt(member: Member, alone: bool = False) -> Row | None:
        try:
            game = member.game()
            if not alone and not _is_quick(game):
                return None
            row = solved_row(source_for(game, allowance.threads if alone else 1, allowance.max_memory), allowance)
        except VariantError as error:
            row = {"name": member.name, "title": member.title, "variant": member.as_json()}
            row |= {
                "method": None,
                "checked": None,
                "error": NO_LINES if isinstance(error, NoLinesError) else str(error),
            }
        swept = {SWEPT + key: value for key, value in member.cells.items()}
        return row | swept | {"family": Family(member.family.name, member.family.title, tuple(member.values))}

    with Workers(allowance.threads) as workers:
        attempts = counted(workers.map(attempt, members), "sweep", "variants", [1] * len(members))
        for member, row in zip(members, attempts, strict=True):
            yield row or attempt(member, alone=True) or {}


def compare(variants: Iterable[Source | Definition], allowance: Allowance) -> Iterator[Row]:
    """Rows for variants and families, each as soon as it is known. Every input is checked before any is solved."""
    checked = [list(variant.members()) if isinstance(variant, Definition) else variant for variant in variants]
    rows = []
    for item in checked:
        for row in member_rows(item, allowance) if isinstance(item, list) else [solved_row(item, allowance)]:
            rows.append(row)
            yield row
    warn_of_mixed_symmetry(rows)


def why_unsolved(row: Row) -> str:
    """In a word or two, for a row that has an error."""
    return NO_LINES if row["error"] == NO_LINES else "error"


def public(row: Row) -> Row:
    """Returns the row as JSON has it."""
    return {key: value for key, value in row.items() if key != "family"}


def has_measures(rows: Iterable[Row]) -> bool:
    return any("tree_hash" in row for row in rows)


def swept_columns(rows: Iterable[Row]) -> dict[str, str]:
    """Returns the key of a variant that each column of swept values is for, by the column's name."""
    return {column: column.removeprefix(SWEPT) for row in rows for column in row if column.startswith(SWEPT)}


def symmetry_kinds(rows: Iterable[Row]) -> list[str]:
    return sorted({row["symmetry"] for row in rows if row.get("symmetry")})


def warn_of_mixed_symmetry(rows: Iterable[Row]) -> None:
    kinds = symmetry_kinds(rows)
    if len(kinds) > 1:
        warn(
            f"this comparison mixes kinds of symmetry ({', '.join(kinds)}), so its counts of states, edges and "
            "endings are not alike. Values, positions, games and chances are."
        )


def read_order(sort: str) -> tuple[str, bool]:
    """The column, and whether the greatest comes first, as after a minus sign."""
    column = sort.strip().removeprefix("-")
    known = [name for name in (*COLUMNS, *MEASURES) if name != "format"]
    return column if column.startswith("sweep_") else choose(column, known, "column"), sort.strip().startswith("-")


def in_order(rows: Sequence[Row], sort: str) -> list[Row]:
    """Rows with no value in the column come last, and ties keep their order."""
    column, is_reversed = read_order(sort)
    if not any(column in row for row in rows) and column.startswith("sweep_"):
        raise VariantError(f"sort: no variant here is swept over {quote(column.removeprefix('sweep_'))}.")
    known = [row for row in rows if row.get(column) is not None]
    known.sort(key=lambda row: (isinstance(row[column], str), row[column]), reverse=is_reversed)
    return known + [row for row in rows if row.get(column) is None]


def typed(rows: Sequence[Row], types: dict[str, Any]) -> "pd.DataFrame":
    """The rows as a table. Whole numbers and flags take pandas' nullable types only where one is missing."""
    import pandas as pd

    def column(key: str, kind: Any) -> "pd.Series[Any]":
        values = [row.get(key) for row in rows]
        gaps = None in values
        if isinstance(kind, tuple):
            return pd.Series(values, dtype=pd.CategoricalDtype(list(kind)))
        if kind == "str":
            values = [" ".join(value) if isinstance(value, list) else value for value in values]
        if kind == "float":
            values = [value if value is None else float(value) for value in values]
        dtypes: dict[str, Any] = {
            "int": "Int64" if gaps else "int64",
            "bool": "boolean" if gaps else "bool",
            "str": "string",
        }
        return pd.Series(values, dtype=dtypes.get(kind, kind))

    return pd.DataFrame({key: column(key, kind) for key, kind in types.items()})


def comparison_table(rows: Sequence[Row], with_measures: bool = False) -> "pd.DataFrame":
    """Returns the rows as a table of every column. It has the measures if asked to, or if any row has them."""
    types = dict(COLUMNS)
    if with_measures or has_measures(rows):
        types |= MEASURES
    for column in swept_columns(rows):
        kinds = {type(row[column]) for row in rows if row.get(column) is not None}
        types[column] = kinds.pop().__name__ if kinds in ({int}, {bool}) else "str"
    return typed(rows, types | {"variant": "str", "error": "str"})
