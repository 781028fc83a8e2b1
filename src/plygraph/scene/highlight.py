"""The states and edges to light up on a graph figure: a game's, some that are named, or a proof's."""

import itertools
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from plygraph.analysis.proof_play import strategy_steps
from plygraph.game.identity import same_play
from plygraph.game.position import Position
from plygraph.game.symmetry import group_of
from plygraph.game.typed_positions import read_typed
from plygraph.layout.coordinates import Coordinates
from plygraph.proof.result import Proved
from plygraph.runtime.arrays import Array
from plygraph.scene.overlay import edges_among, read_ids
from plygraph.tables.source import Source
from plygraph.tables.view import View
from plygraph.text.errors import VariantError
from plygraph.text.phrases import count


@dataclass(frozen=True)
class Highlight:
    """States are numbered through all the layers, as their `points` are."""

    label: str
    points: Array
    states: Array
    edges: Array  # [edge, (source, target)]
    note: str = ""
    moves: dict[int, str] = field(default_factory=dict)  # in a game, the one that reaches each state

    def before(self, end: int) -> "Highlight":
        """Only the states with lower numbers."""
        return replace(self, states=self.states[self.states < end], edges=self.edges[self.edges[:, 1] < end])


def is_a_game(highlight: Any) -> bool:
    words = isinstance(highlight, list | tuple) and len(highlight) > 0 and all(isinstance(w, str) for w in highlight)
    return isinstance(highlight, str) or words


def _ids_of(source: Source, least: Collection[Position]) -> dict[Position, int]:
    whole, ids = View(source, source.game.start), dict[Position, int]()
    for ply, group in itertools.groupby(sorted(least, key=lambda each: each.ply), lambda each: each.ply):
        positions, layer = list(group), ply - whole.root.ply
        rows = pd.Index(whole.column(layer, "board")).get_indexer(pd.Index([*map(source.game.spell, positions)]))
        ids |= zip(positions, whole.ids(layer)[rows].tolist(), strict=True)
    return ids


def _of_proof(source: Source, proved: Proved) -> tuple[Array, Array]:
    if not same_play(source.game, proved.certificate.game):
        raise VariantError(f"highlight: that is a proof of {proved.certificate.game.name}, which is another game.")
    group = group_of(source.game)
    steps = strategy_steps(proved, group)
    ids = _ids_of(source, {group.canonical(proved.certificate.root), *itertools.chain(*steps)})
    return np.sort([*ids.values()]), np.array(sorted((ids[a], ids[b]) for a, b in steps), int).reshape(-1, 2)


def highlight_of(view: View, coordinates: Coordinates, kept: Array | None, highlight: Any) -> Highlight:
    source, game, moves = view.source, view.game, {}
    if isinstance(highlight, Proved):
        label, (ids, edges) = "the proof's strategy, against every reply", _of_proof(source, highlight)
    elif is_a_game(highlight):
        position, played = read_typed(game, highlight)
        positions = [position] if played is None else [*itertools.accumulate(played, game.after, initial=game.start)]
        ids = np.array([*map(source.find, positions)])
        label, edges = "the game" if played else game.spell(position), np.column_stack([ids[:-1], ids[1:]])
        moves = dict(zip(ids[1:].tolist(), game.written(played or [], game.start.ply).split(), strict=True))
    else:
        ids = read_ids(view, "highlight", highlight)
        label = "highlighted"
        edges = coordinates.ids[edges_among(view, np.isin(coordinates.ids, ids))[0]]
    drawn = coordinates.ids if kept is None else coordinates.ids[kept]
    seen, note = ids[np.isin(ids, drawn)], ""
    if len(ids) and not len(seen):
        raise VariantError("highlight: none of its states is in the part of the graph that is drawn.")
    if moves:
        note = f"The game is {' '.join(moves.values())}."
    if len(seen) < len(ids):
        note += f" Not drawn: {len(ids) - len(seen):,} of the {count(len(ids), 'highlighted state')}."
    states = np.searchsorted(coordinates.ids, seen)
    edges = np.searchsorted(coordinates.ids, edges[np.isin(edges, seen).all(axis=1)])
    named = {state: moves[i] for state, i in zip(states.tolist(), seen.tolist(), strict=True) if i in moves}
    return Highlight(label, coordinates.points, states, edges, note, named)
