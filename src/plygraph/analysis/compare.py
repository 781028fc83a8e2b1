"""A row for each game that is compared, the order of those rows, and the rows as a typed table."""

import contextlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from plygraph.games.board_game import BoardGame, PlacingRules, keys_of, with_cells, with_placing
from plygraph.games.game import Evaluator, Game
from plygraph.games.outcomes import GOALS, MARKS, OUTCOMES, SIDES
from plygraph.games.variants.values import choose
from plygraph.graphs.source import Source
from plygraph.proof.proving import Attempt, Budget, Check, prove
from plygraph.proof.result import as_found
from plygraph.support.errors import TooLargeError, warn
from plygraph.support.phrases import in_reading_order

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]
PROOF_SECONDS = 10.0
_BUDGET = Budget(PROOF_SECONDS)
_IMBALANCE_DIGITS = 14  # so that rounding errors don't tell equal games apart
_SORTED_DIGITS = 13
SWEPT = "sweep_"  # begins the name of each column of swept values
NO_LINES = "no lines"  # the whole `error` of a member that has none

# Each column's type, in order. A tuple is a categorical's categories.
COLUMNS: dict[str, str | tuple[str, ...]] = {
    **dict.fromkeys(("name", "title", "board"), "str"),
    "k": "int",
    "turns": "category",
    "goal": tuple(GOALS),
    "marks": tuple(MARKS),
    **dict.fromkeys(("format", "cell_count", "line_count"), "int"),
    "symmetry": ("geometric", "full", "subgroup", "none", "canonical"),
    **dict.fromkeys(("symmetry_order", "states", "edges", "positions"), "int"),
    "method": ("enumeration", "proof"),
    "checked": "bool",
    "complete": "bool",
    "value": OUTCOMES,
    "plies_to_end": "int",
    **{f"{counted}_{side}": "int" for counted in ("states", "endings", "final_positions") for side in SIDES},
    **{f"{counted}_{side}": "float" for counted in ("games", "p") for side in SIDES},
    **{f"tie_fraction_{unit}": "float" for unit in ("endings", "positions", "games", "random")},
    "games_up_to_symmetry": "float",
    "good_openings": "str",
    "pieces": "int",
    "moving": "str",
    "cyclic": "bool",
    "longest_win": "int",
    "puzzle": "bool",
    "openings": "int",
    "imbalance": "float",
    "merge_check": ("whole", "sampled"),
    "grundy": "int",
    "score": "number",
    "dead_cells": "int",
    "same_as": "str",
}
MEASURES = {
    **dict.fromkeys(("cycle_rank", "blunders", "critical_states"), "int"),
    "modularity": "float",
    "communities": "int",
    **dict.fromkeys(("mean_length", "mean_choices", "blunder_rate"), "float"),
    **dict.fromkeys(("foresight_x", "foresight_o"), "int"),
    "p_draw_lookahead": "float",
    "essential_states": "int",
    "tree_hash": "str",
}
ARGUMENT_CASES = "argument_cases"  # a measure that is computed only if it is asked for by name
_EVERY_MEASURE = MEASURES | {ARGUMENT_CASES: "int"}
SHOWN_MEASURES = {  # to a reader, with their headings
    "essential_states": "essential states",
    "mean_length": "mean length",
    "mean_choices": "mean choices",
    "blunder_rate": "blunder rate",
    "foresight_x": "foresight of X",
    "foresight_o": "foresight of O",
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
    """Returns what is needed to tell a variant from others, and to rebuild it."""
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
        "dead_cells": game.dead_cells.bit_count(),
        "variant": json.dumps(keys_of(game), ensure_ascii=False),
    }


def _about_any(game: Game) -> Row:
    """Returns what `about` does or, for a game without a board, its name, its title and its stored keys."""
    if game.board:
        return about(with_cells(game))
    return {"name": game.name, "title": game.title, "variant": json.dumps(game.stored_keys(), ensure_ascii=False)}


@dataclass(frozen=True)
class Options:
    """How each game of a comparison is solved."""

    budget: Budget = _BUDGET  # for each; its seconds are those of a search, and don't limit an enumeration
    measures: tuple[str, ...] = ()  # the columns that are asked for, besides those that every row has
    by_proof: bool = False  # whether to enumerate nothing, check each proof in full, and count its `cases`
    shortest: bool = False  # whether a search also looks for the length of a win


def row_of(solver: Evaluator) -> Row:
    """Returns the row of a game that can be enumerated. What the solver does not know is None."""
    game, summary = solver.game, solver.summary
    unknown = {key: None for key in COLUMNS if key not in summary}
    p_x, p_o = summary.get("p_x"), summary.get("p_o")
    facts = {
        "method": "enumeration",
        "puzzle": game.is_puzzle,
        "error": None,
        "openings": len(game.moves(game.start)),
        "imbalance": None if p_x is None or p_o is None else round(abs(p_x - p_o), _IMBALANCE_DIGITS),
    }
    return {**summary, **unknown, **_about_any(game), **facts}


def _row_without_counts(game: BoardGame, **known: Any) -> Row:
    sizes = {"cell_count": game.playable.bit_count(), "line_count": len(game.lines)}
    return {**dict.fromkeys([*COLUMNS, "error"]), **about(game), **sizes, **known}


def proved_row(attempt: Attempt, seconds: float | None) -> Row:
    """Returns the row of a game that is too large to enumerate, from a search that had this long."""
    game, summary = attempt.game, attempt.summary
    if game.cut_short:
        return _row_without_counts(game, error="too large to enumerate, and 'depth' cuts off its play")
    row = _row_without_counts(game, method="proof", checked=summary["checked"])
    if not summary["value"]:
        known = as_found(game, summary)
        return row | {"error": f"too large to enumerate, and not settled by {seconds:g} s of search: {known}"}
    return row | {"value": summary["value"], "plies_to_end": summary["plies_to_end"]}


def _row_by_search(game: PlacingRules, options: Options) -> Row:
    if not game.lines:
        return _row_without_counts(game, error=NO_LINES)
    check: Check = "whole" if options.by_proof else "quick"
    try:
        attempt = prove(game, game.start, options.budget, shortest=options.shortest, check=check)
    except TooLargeError as refusal:
        return _row_without_counts(game, error=str(refusal))
    row = proved_row(attempt, options.budget.seconds)
    if attempt.proved:
        row["cases"] = len(attempt.proved.certificate.cases)
    return row


def _row_without_measures(solver: Evaluator, options: Options) -> Row:
    """Returns a game's row by enumeration or, failing that, by proof."""
    game = solver.game
    if not options.by_proof:
        try:
            return row_of(solver)
        except TooLargeError as refusal:
            if game.board is None:
                return {**dict.fromkeys(COLUMNS), **_about_any(game), "error": str(refusal)}
            if game.cut_short or not game.only_places:
                return _row_without_counts(with_cells(game), error=str(refusal))
    return _row_by_search(with_placing(game), options)


def solved_row(source: Source, options: Options) -> Row:
    """Solves a game, and returns its row. Measures that are asked for and can't be had are None."""
    row = _row_without_measures(source, options)
    wanted = [name for name in options.measures if name in MEASURES]
    row |= dict.fromkeys(wanted)
    if wanted and row["method"] == "enumeration":
        from plygraph.analysis.measures import measured

        with contextlib.suppress(TooLargeError):
            row |= measured(source, wanted)
    return row


def why_unsolved(row: Row) -> str:
    """Returns a row's error in a word or two."""
    return NO_LINES if row["error"] == NO_LINES else "error"


def public(row: Row) -> Row:
    """Returns the row as JSON has it."""
    return {key: value for key, value in row.items() if key != "family"}


def measures_in(rows: Sequence[Row]) -> list[str]:
    """Returns the measures that any of the rows was asked for."""
    return [name for name in _EVERY_MEASURE if any(name in row for row in rows)]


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


class Order(NamedTuple):
    column: str
    is_reversed: bool  # whether the greatest comes first


def _names(given: str | Iterable[str]) -> list[str]:
    """Returns the names in a list, or in a text with commas."""
    texts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    return [name.strip() for text in texts for name in str(text).split(",") if name.strip()]


_HEADINGS = {"nim-value": "grundy", "plies": "plies_to_end"}  # in a printed table, of columns that have other names


def _read_column(name: str) -> str:
    if name.startswith(SWEPT):
        return name
    name = _HEADINGS.get(name, name)
    return choose(name, [column for column in (*COLUMNS, *_EVERY_MEASURE) if column != "format"], "column")


def read_measures(given: bool | str | Iterable[str] | None) -> tuple[str, ...]:
    """Returns the columns that are named or, for True, all the usual measures."""
    if isinstance(given, str | Iterable):
        return tuple(dict.fromkeys(map(_read_column, _names(given))))
    return tuple(MEASURES) if given else ()


def read_orders(sort: str | Iterable[str] | None) -> list[Order]:
    """Reads the names of some columns, each of which may follow a minus sign."""
    return [Order(_read_column(name.removeprefix("-")), name.startswith("-")) for name in _names(sort or ())]


def in_order(rows: Sequence[Row], orders: Sequence[Order]) -> list[Row]:
    """Returns the rows, sorted by the first column, with ties broken by the next and then left in their order.

    Rows that have no value in a column come last.
    """
    for column, is_reversed in reversed(orders):
        known = [row for row in rows if row.get(column) is not None]
        known.sort(key=partial(_sort_key, column), reverse=is_reversed)
        rows = known + [row for row in rows if row.get(column) is None]
    return list(rows)


def _sort_key(column: str, row: Row) -> tuple[bool, Any]:
    """Puts numbers before texts. Rounding errors are dropped, so that the next column decides between equal games."""
    value = row[column]
    if isinstance(value, str):
        return True, in_reading_order(value)
    return False, float(f"{value:.{_SORTED_DIGITS}g}") if isinstance(value, float) else value


def typed(rows: Sequence[Row], types: dict[str, Any]) -> "pd.DataFrame":
    """Returns the rows as a table. Whole numbers and flags take pandas' nullable types only where one is missing."""
    import pandas as pd

    def column(key: str, kind: Any) -> "pd.Series[Any]":
        values = [row.get(key) for row in rows]
        gaps = None in values
        if isinstance(kind, tuple):
            return pd.Series(values, dtype=pd.CategoricalDtype(list(kind)))
        if kind == "number":
            kind = "float" if float in map(type, values) else "int"
            if kind == "int" and any(abs(value or 0) >= 2**63 for value in values):
                kind = "object"  # Python's own integers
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


def comparison_table(rows: Sequence[Row], measures: Iterable[str] = ()) -> "pd.DataFrame":
    """Returns the rows as a table of every column. Of the measures, it has these and any that a row has."""
    types = dict(COLUMNS)
    types |= {name: kind for name, kind in _EVERY_MEASURE.items() if name in (*measures, *measures_in(rows))}
    for column in swept_columns(rows):
        kinds = {type(row[column]) for row in rows if row.get(column) is not None}
        types[column] = "bool" if kinds == {bool} else "number" if kinds and kinds <= {int, float} else "str"
    return typed(rows, types | {"variant": "str", "error": "str"})
