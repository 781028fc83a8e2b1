"""Turns the retrograde solver's slots into rows of the tables."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from plygraph.game.outcomes import PLAYERS, UNFINISHED
from plygraph.game.position import Position
from plygraph.runtime.arrays import Array
from plygraph.store.columns import boards, numbers, outcomes, words
from plygraph.tables.needs import Need, require

if TYPE_CHECKING:
    from plygraph.tables.moving import Moving

Makers = dict[str, Callable[[], pa.Array]]


def _table(source: "Moving", table: str, makers: Makers, columns: Sequence[str]) -> pa.Table:
    schema = pa.schema(map(source.schema(table).field, columns))
    return pa.Table.from_arrays([makers[column]() for column in columns], schema=schema)


def states(source: "Moving", table: str, ids: Array, columns: Sequence[str]) -> pa.Table:
    """Rows of `states` or of `values`."""
    solution, game = source.numbered, source.game
    slots = solution.by_id[ids]
    described = cache(lambda: solution.describe(slots))
    plies = solution.plies[slots].astype(np.int64) + game.first_ply - 1
    signs, left = solution.values(slots)

    def orders() -> pa.Array:
        written = cache(lambda player, hand: source.game.hand_text(player, solution.hands.hand(hand)))
        return pa.array(
            [f"{written('X', x)} {written('O', o)}".strip() for x, o in described()[:2].T.tolist()], pa.string()
        )

    def of_random_play(name: str) -> Callable[[], pa.Array]:
        def column() -> pa.Array:
            known = source.in_random_play
            return numbers(known[name][ids], np.float64) if name in known else pa.nulls(len(ids), pa.float64())

        return column

    if table == "values":
        require(source, "the table of values", Need.VALUES)
    makers: Makers = {
        "id": lambda: numbers(ids),
        "ply": lambda: numbers(plies),
        "board": lambda: boards(
            game.spell_marks(Position()), range(len(game.names)), *solution.hands.cells[described()[:2]]
        ),
        "to_move": lambda: words(np.where(left == 0, -1, plies % 2), PLAYERS),
        "outcome": lambda: outcomes(np.where(left == 0, signs, UNFINISHED)),
        "positions": lambda: numbers(described()[2]),
        "order": orders,
        "value": lambda: outcomes(signs),
        "plies_to_end": lambda: numbers(left, known=left >= 0),
        **{name: of_random_play(name) for name in ("p_x", "p_o", "p_draw", "p_reach", "paths")},
    }
    return _table(source, table, makers, columns)


def edges(source: "Moving", ids: Array, columns: Sequence[str]) -> pa.Table:
    solution, rules = source.numbered, source.game
    sources, targets, steps, multiplicity = solution.edges(ids)

    def moves() -> pa.Array:
        forwards, cells, shifts = solution.slots.forwards, solution.hands.cells, rules.every_shift.values()
        codes = np.zeros((len(source.game.names) + 1,) * 2, np.int16)  # by the bit lengths of the cells' masks
        for code, shift in enumerate(shifts):
            codes[
                slice(None) if rules.movement.ordered else 0 if shift.left is None else shift.left + 1, shift.cell + 1
            ] = code
        before = cells[np.searchsorted(forwards.first, steps, "right") - 1]
        left, filled = (
            np.frexp(mask.astype(float))[1] for mask in (before & ~cells[forwards.hand[steps]], forwards.needs[steps])
        )
        return words(codes[left, filled], rules.all_moves, np.int16)

    makers: Makers = {
        "source": lambda: numbers(sources),
        "target": lambda: numbers(targets),
        "move": moves,
        "multiplicity": lambda: numbers(multiplicity),
    }
    return _table(source, "edges", makers, columns)
