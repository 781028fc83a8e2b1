"""The states and edges to highlight on a graph figure: a game's, some that are named, or a proof's."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from plygraph.analysis.proof_play import strategy_steps
from plygraph.figures.captions import Remark
from plygraph.figures.graphs.geometry import Coordinates
from plygraph.figures.graphs.overlay import edges_among, read_ids
from plygraph.games.board_game import same_play, with_cells
from plygraph.games.position import Position
from plygraph.games.symmetry import group_of
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.graphs.view import View, view_of
from plygraph.proof.result import Proved
from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError
from plygraph.support.phrases import count


@dataclass(frozen=True)
class Highlight:
    """The states to pick out. They are numbered through all the layers, as their `points` are."""

    label: str
    points: Array
    layers: Array
    states: Array
    edges: Array  # [edge, (source, target)]
    remarks: Sequence[Remark] = ()
    # For each position of a game: the move that made it, and whether its state is among those that are drawn.
    moves: Sequence[str] = ()
    drawn: Array | None = None

    @property
    def names(self) -> list[str]:
        """The move that reaches each of the states, if they are those of one game."""
        return [] if self.drawn is None else list(itertools.compress(self.moves, self.drawn))

    def after(self, moves: int) -> "Highlight":
        """Returns only the beginning of a game."""
        assert self.drawn is not None
        drawn = self.drawn[: moves + 1]
        return replace(self, states=self.states[: drawn.sum()], edges=self.edges[: (drawn[:-1] & drawn[1:]).sum()])

    def before(self, end: int) -> "Highlight":
        """Returns only the states with lower numbers."""
        return replace(self, states=self.states[self.states < end], edges=self.edges[(self.edges < end).all(axis=1)])


def is_a_game(highlight: Any) -> bool:
    words = isinstance(highlight, list | tuple) and len(highlight) > 0 and all(isinstance(w, str) for w in highlight)
    return isinstance(highlight, str) or words


def _ids_of(source: Source, least: Collection[Position]) -> dict[Position, int]:
    whole, plies = view_of(source), {position.ply for position in least}
    layers = [layer for layer in whole.layers if whole.ply(layer) in plies]
    ids = pd.concat(pd.Series(whole.ids(layer), whole.column(layer, "board")) for layer in layers)
    return dict(zip(least, map(int, ids[[*map(source.game.spell, least)]]), strict=True))


def _of_proof(source: Source, proved: Proved) -> tuple[Array, Array]:
    require(source, "highlighting a proof", Need.PLACEMENT)
    if not same_play(with_cells(source.game), proved.certificate.game):
        raise VariantError(f"highlight: that is a proof of {proved.certificate.game.name}, which is another game.")
    group = group_of(with_cells(source.game))
    steps = strategy_steps(proved, group)
    ids = _ids_of(source, {group.canonical(proved.certificate.root), *itertools.chain(*steps)})
    return np.sort([*ids.values()]), np.array(sorted((ids[a], ids[b]) for a, b in steps), int).reshape(-1, 2)


def highlight_of(view: View, coordinates: Coordinates, kept: Array | None, highlight: Any) -> Highlight:
    source, game, moves = view.source, view.game, list[str]()
    if isinstance(highlight, Proved):
        label, (ids, edges) = "the proof's strategy, against every reply", _of_proof(source, highlight)
    elif is_a_game(highlight):
        position, text, steps = game.read(highlight)
        positions = [position] if steps is None else [game.start, *(made for _, made in steps)]
        ids, moves = view.shown_for(np.array([*map(source.find, positions)])), [move for move, _ in steps or ()]
        label, edges = "the game" if steps else text or game.spell(position), np.column_stack([ids[:-1], ids[1:]])
    else:
        ids, label = np.unique(view.shown_for(read_ids(view, "highlight", highlight))), "highlighted"
        chosen = np.isin(coordinates.ids, ids)
        edges = coordinates.ids[np.concatenate([edges_among(view, chosen)[0], view.some_back_edges(None, chosen)])]
    drawn = coordinates.ids if kept is None else coordinates.ids[kept]
    seen, remarks = ids[np.isin(ids, drawn)], []
    if len(ids) and not len(seen):
        raise VariantError("highlight: none of its states is in the part of the graph that is drawn.")
    if moves:
        remarks.append(Remark(f"The game is {' '.join(moves)}.", is_particular=True))
    if len(seen) < len(ids):
        missing = f"{len(ids) - len(seen):,} of the {count(len(ids), 'highlighted state')}"
        remarks.append(Remark(f"Not drawn: {missing}.", is_particular=True))
    numbers = pd.Index(coordinates.ids).get_indexer
    states = numbers(pd.Index(seen))
    drawn_edges = numbers(pd.Index(edges[np.isin(edges, seen).all(axis=1)].ravel())).reshape(-1, 2)
    found = Highlight(label, coordinates.points, np.repeat(view.layers, view.sizes), states, drawn_edges, remarks)
    return replace(found, moves=["", *moves], drawn=np.isin(ids, seen)) if moves else found
