"""The `perfect-play` figure: the graph without its blunders. It is drawn as `layered` is."""

from dataclasses import replace

import numpy as np
import pandas as pd

from plygraph.figures import captions
from plygraph.figures.captions import Remark
from plygraph.figures.graphs.geometry import MOST_PLACES
from plygraph.figures.graphs.overlay import overlay_of
from plygraph.figures.layered.scene import rows_scene
from plygraph.figures.subject import Scene, Subject
from plygraph.games.outcomes import NAMES, SIGNS
from plygraph.graphs.rearranged import going_down
from plygraph.graphs.view import Links, View, view_of
from plygraph.support.phrases import count

_LONG_ROW, _ROOMY_DOT = 30, 8  # with more states, or fewer points for each, a row's mixed colours are just stripes


def _safe_shares(view: View) -> "pd.Series[float]":
    """Returns, for each state of a view without blunders, the share of its legal moves that keep the value."""
    source, value, shares = view.source, NAMES[view.values(0)[0]], []
    for layer in view.layers:
        own, edges = view.ids(layer), source.edges_from(view.ids(layer), Links._fields)
        sources, targets, moves = (column.to_numpy() for column in edges.columns)
        distinct, which = np.unique(targets, return_inverse=True)
        safe = np.asarray(source.take("values", distinct, ["value"])[0].to_pandas() == value, bool)[which]
        places = np.searchsorted(own, sources)
        kept, legal = (np.bincount(places, weights, len(own)) for weights in (moves * safe, moves))
        shares.append(pd.Series(np.divide(kept, legal, out=np.full(len(own), np.nan), where=legal > 0), own))
    return pd.concat(shares).rename("share of moves that keep the draw")


def _blunders_left_out(whole: View, kept: View) -> Remark:
    if others := sum(whole.sizes) - sum(kept.sizes):
        text = f"Left out: every blunder, and the {count(others, kept.noun)} that only blunders reach."
        return Remark(text, is_particular=True)
    return Remark("Left out: every blunder.")


def perfect_play(subject: Subject) -> Scene:
    whole, asked = view_of(subject.source, subject.after, subject.depth), subject.additions
    states = whole.without_blunders()
    value, kept = subject.game.words.values[NAMES[states.values(0)[0]]], going_down(subject.as_drawn(states))
    topic = f"What play reaches when every move keeps the value: {value}."
    # A draw would be all one grey, so it is coloured by how easily it is thrown away.
    is_drawn = kept.values(0)[0] == SIGNS["draw"] and 1 < sum(kept.sizes) <= MOST_PLACES
    shares = _safe_shares(kept) if is_drawn and not subject.has_neighbours and not subject.game.is_puzzle else None
    # The order holds under a user's own colours too, so that `Graph.layout` is true of every such figure.
    crowded = [layer for layer in kept.layers if kept.sizes[layer] > min(_LONG_ROW, subject.width / _ROOMY_DOT)]
    keys = {} if shares is None else {layer: shares.loc[kept.ids(layer)].to_numpy() for layer in crowded}
    by_danger = asked.color is None and asked.states is None and shares is not None
    if by_danger:
        remarks = [Remark("Every state is a draw. Colour shows how easily its mover could lose.")]
        remarks += captions.scope(kept)
    else:
        remarks = subject.describe(kept)
    remarks.append(_blunders_left_out(subject.as_drawn(whole), kept))
    if keys:
        order = "colour" if by_danger else "the share of moves that keep the draw"
        remarks.append(Remark(f"Long rows are in order of {order}."))
    scene = replace(rows_scene(subject, kept, topic, remarks, keys), subtitle=topic)
    if not by_danger:
        return scene
    overlay = overlay_of(kept, scene.places(), shares, asked.cmap or "viridis")
    return replace(scene, overlay=replace(overlay, colouring=replace(overlay.colouring, missing="no moves")))
