"""Rules that score each cell and play a top-scoring one, judged exactly against a solved graph.

Each rule is written for the mover, whoever that is, and reads only the lines and the marks.

An edge may stand for several moves, and the tables name only one. That is enough: every score here, and
whether a move wins or blocks, is fixed by the two states that the move joins. So all of an edge's moves are
top-scoring or none is, and a tie is broken evenly among real moves by weighting edges by multiplicity.
"""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from plygraph.analysis.compare import COLUMNS, typed
from plygraph.game.outcomes import NAMES, OUTCOMES, SIGNS, opponent
from plygraph.game.rules import Game
from plygraph.runtime.arrays import Array
from plygraph.tables.source import Source
from plygraph.tables.view import Links, View, view_of

if TYPE_CHECKING:
    import pandas as pd

# From the mover's marks and the opponent's, as masks, to scores[position, cell].
Rule = Callable[[Game, Array, Array], Array]


def line_count(game: Game, own: Array, other: Array) -> Array:
    """The lines through the cell, whatever is on them."""
    counts = [sum(cell in line for line in game.lines) for cell in range(len(game.names))]
    return np.broadcast_to(np.array(counts), (len(own), len(counts)))


def erdos_selfridge(game: Game, own: Array, other: Array) -> Array:
    """Over the lines through the cell: 0 if the mover is on it, else 2 if the opponent is, else 1."""
    scores = np.zeros((len(game.names), len(own)), np.int16)
    for line, mask in zip(game.lines, map(np.uint64, game.line_masks), strict=True):
        scores[list(line)] += np.where(own & mask, 0, np.where(other & mask, 2, 1)).astype(np.int16)
    return scores.T


def cell_count(game: Game, own: Array, other: Array) -> Array:
    """V(k): the cells left empty, once k is taken, on the lines through k or through a mark of the mover."""
    reached, through = np.zeros_like(own), np.zeros(len(game.names), np.uint64)
    for line, mask in zip(game.lines, map(np.uint64, game.line_masks), strict=True):
        reached[own & mask != 0] |= mask
        through[list(line)] |= mask
    empty = ~(own | other)
    return np.column_stack(
        [np.bitwise_count((reached | near) & empty & ~np.uint64(1 << k)) for k, near in enumerate(through)]
    )


RULES: dict[str, Rule] = {
    "line-count": line_count,
    "erdos-selfridge": erdos_selfridge,
    "cell-count": cell_count,
}
RULE_NAMES = {"line-count": "line count", "erdos-selfridge": "Erdős–Selfridge", "cell-count": "V(k)"}

TYPES: dict[str, Any] = {
    **{key: COLUMNS[key] for key in ("name", "title", "symmetry", "symmetry_order", "value")},
    **{"rule": tuple(RULES), "win_or_block": "bool", "player": ("X", "O")},
    **dict.fromkeys(("states", "critical_states", "states_all", "states_some", "states_none"), "int"),
    **dict.fromkeys(("share_all", "share_some", "share_none"), "float"),
    **{"worst_outcome": OUTCOMES, "exploitable": "bool"},
    **{"worst_outcome_best_ties": OUTCOMES, "exploitable_best_ties": "bool"},
    **dict.fromkeys(("p_win", "p_draw", "p_loss"), "float"),
}


def completing(lines: Iterable[int], marks: Array) -> Array:
    """For each set of marks, the cells that would make it a line, whether or not they are free."""
    cells = np.zeros_like(marks)
    for mask in map(np.uint64, lines):
        missing = mask & ~marks
        cells |= np.where(np.bitwise_count(missing) == 1, missing, np.uint64(0))
    return cells


@dataclass(frozen=True, eq=False)
class PlyMoves:
    """One ply of a whole, solved graph: its states, and the edges out of them."""

    view: View
    layer: int

    @property
    def mover(self) -> str:
        return self.view.game.mover(self.view.ply(self.layer))

    @cached_property
    def links(self) -> Links:
        return self.view.all_links(self.layer)

    @cached_property
    def cells(self) -> Array:
        source = self.view.source
        column = source.read("edges", source.rows("edges", self.view.ply(self.layer)), ["cell"])[0]
        return np.concatenate(
            [
                np.array([*map(source.game.cell, chunk.dictionary.to_pylist())])[chunk.indices.to_numpy()]
                for chunk in column.chunks
                if len(chunk)
            ]
        )

    @cached_property
    def marks(self) -> tuple[Array, Array]:
        """The mover's masks and the opponent's."""
        width = len(self.view.game.names)
        boards = self.view.column(self.layer, "board").astype(f"S{width}").view(np.uint8).reshape(-1, width)
        bits = np.uint64(1) << np.arange(width, dtype=np.uint64)
        x, o = ((boards == ord(player)) @ bits for player in "XO")
        return (x, o) if self.mover == "X" else (o, x)

    @cached_property
    def keeps_value(self) -> Array:
        before, after = self.view.values(self.layer), self.view.values(self.layer + 1)
        return np.asarray(before[self.links.source] == after[self.links.target])

    @cached_property
    def urgency(self) -> Array:
        """For each edge: 3 if it wins at once, 2 if it blocks a win, 0 if it loses at once, else 1."""
        game, sign = self.view.game, SIGNS[self.mover]
        other = opponent(self.mover)
        blocks = np.zeros(len(self.cells), bool)
        if game.goal.line_outcome(other) == other:
            threats = completing(game.ending_lines(other), self.marks[1])[self.links.source]
            blocks = threats >> self.cells.astype(np.uint64) & np.uint64(1) != 0
        outcomes = self.view.column(self.layer + 1, "outcome")[self.links.target]
        return np.select([outcomes == sign, outcomes == -sign, blocks], [3, 0, 2], 1)

    @cached_property
    def _firsts(self) -> Array:
        return np.flatnonzero(np.diff(self.links.source, prepend=-1))

    @property
    def unfinished(self) -> Array:
        """The states that have moves."""
        return self.links.source[self._firsts]

    def over_moves(self, combine: np.ufunc, of_edges: Array) -> Array:
        """One result for each unfinished state, from its edges."""
        return combine.reduceat(of_edges, self._firsts)

    def for_edges(self, of_unfinished: Array) -> Array:
        return np.repeat(of_unfinished, np.diff(self._firsts, append=len(self.cells)))

    def top(self, rule: Rule, win_or_block: bool) -> Array:
        """For each edge, whether the rule may play it."""
        scores = rule(self.view.game, *self.marks)[self.links.source, self.cells].astype(np.int64)
        if win_or_block:
            scores += self.urgency * (scores.max() + 1)
        return np.asarray(scores == self.for_edges(self.over_moves(np.maximum, scores)))

    def soundness(self, top: Array) -> Array:
        """For each unfinished state: 2 if all its top-scoring moves keep the value, 1 if some do, else 0."""
        some = self.over_moves(np.logical_or, top & self.keeps_value)
        not_all = self.over_moves(np.logical_or, top & ~self.keeps_value)
        return np.select([~some, not_all], [0, 1], 2)


def moves_by_ply(source: Source) -> list[PlyMoves]:
    source.require_values()
    view = view_of(source)
    return [PlyMoves(view, layer) for layer in view.layers[:-1]]


def _follow(view: View, plies: list[PlyMoves], tops: dict[int, Array], player: str) -> tuple[int, int, Array]:
    """Play back from the last ply, with `player` held to the edges in `tops`.

    Returns the worst result (1 a win, -1 a loss) with ties broken against the player and then for the
    player, and the chances of a win, a draw and a loss against random play.
    """

    def endings(layer: int) -> tuple[Array, Array, Array]:
        results = view.column(layer, "outcome") * SIGNS[player]
        return results, results.copy(), (results[:, None] == (1, 0, -1)).astype(float)

    unlucky, lucky, chances = endings(len(plies))
    for ply_moves in reversed(plies):
        _, target, weights = ply_moves.links
        if ply_moves.layer in tops:
            top = tops[ply_moves.layer]
            weights = np.where(top, weights, 0)
            worst = ply_moves.over_moves(np.minimum, np.where(top, unlucky[target], 1))
            best = ply_moves.over_moves(np.maximum, np.where(top, lucky[target], -1))
        else:
            worst, best = (ply_moves.over_moves(np.minimum, results[target]) for results in (unlucky, lucky))
        mean = ply_moves.over_moves(np.add, weights[:, None] * chances[target])
        mean /= ply_moves.over_moves(np.add, weights)[:, None]
        unlucky, lucky, chances = endings(ply_moves.layer)
        unlucky[ply_moves.unfinished], lucky[ply_moves.unfinished], chances[ply_moves.unfinished] = worst, best, mean
    return int(unlucky[0]), int(lucky[0]), chances[0]


def assess(source: Source) -> list[dict[str, Any]]:
    """A row for each rule, with and without "win or block first", for each player. See `docs/papers.md`."""
    game, summary, plies = source.game, source.summary, moves_by_ply(source)
    view = view_of(source)
    rows = []
    for (rule, score), win_or_block, player in itertools.product(RULES.items(), (False, True), "XO"):
        own = [ply_moves for ply_moves in plies if ply_moves.mover == player]
        tops = {ply_moves.layer: ply_moves.top(score, win_or_block) for ply_moves in own}
        tally = np.zeros(3, int)
        for ply_moves in own:
            tally += np.bincount(ply_moves.soundness(tops[ply_moves.layer]), minlength=3)
        counts, states = dict(zip(("none", "some", "all"), tally.tolist(), strict=True)), int(tally.sum())
        unlucky, lucky, chances = _follow(view, plies, tops, player)
        due = SIGNS[summary["value"]] * SIGNS[player]
        rows.append(
            {
                **{key: summary[key] for key in ("name", "symmetry", "symmetry_order", "value")},
                **{"title": game.title, "rule": rule, "win_or_block": win_or_block, "player": player},
                "states": states,
                "critical_states": sum(int(t.over_moves(np.logical_or, ~t.keeps_value).sum()) for t in own),
                **{f"states_{kind}": count for kind, count in counts.items()},
                **{f"share_{kind}": count / states if states else None for kind, count in counts.items()},
                "worst_outcome": NAMES[unlucky * SIGNS[player]],
                "exploitable": unlucky < due,
                "worst_outcome_best_ties": NAMES[lucky * SIGNS[player]],
                "exploitable_best_ties": lucky < due,
                **dict(zip(("p_win", "p_draw", "p_loss"), chances.tolist(), strict=True)),
            }
        )
    return rows


def why_left_out(source: Source, max_states: int) -> str | None:
    if source.game.marks != "own":
        return "the rules read the mover's own marks, and here there are none"
    if not source.summary["complete"]:
        return "'depth' cuts off unfinished play"
    return f"over {max_states:,} states" if source.summary["states"] > max_states else None


def strategy_table(sources: Iterable[Source]) -> "pd.DataFrame":
    return typed([row for source in sources for row in assess(source)], TYPES)
