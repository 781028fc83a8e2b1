"""The scenes of a game's graph. `figure/kinds.py` lists these functions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from plygraph.analysis.strategy import strategy
from plygraph.game.outcomes import NAMES, SIGNS
from plygraph.layout import icons
from plygraph.layout.balloon import balloon
from plygraph.layout.camera import read_camera
from plygraph.layout.countdown import countdown_of
from plygraph.layout.flow import flow
from plygraph.layout.geometry import MOST_PLACES
from plygraph.layout.layered import layered
from plygraph.layout.spring import spring
from plygraph.runtime.arrays import Array
from plygraph.scene import captions
from plygraph.scene.captions import Remark
from plygraph.scene.overlay import names_the_strategy, overlay_of, read_ids
from plygraph.scene.proof_scenes import case_graph
from plygraph.scene.subject import Additions, Scene, Subject
from plygraph.tables.view import Links, View, view_of
from plygraph.text import phrases
from plygraph.text.errors import TooLargeError, warn
from plygraph.text.phrases import count

_ICON_STATES = 600  # more boards than this are drawn only where they can be read
_LONG_ROW, _ROOMY_DOT = 30, 8  # with more states, or fewer points for each, a row's mixed colours are just stripes
_READABLE, _UNREADABLE = 0.8, 0.3  # of the size at which marks are read with ease
_OPENING_MOVES = 4  # the most that are shown unless a depth is given


def rows_scene(
    subject: Subject, view: View, topic: str, remarks: Sequence[Remark], keys: Mapping[int, Array] = {}
) -> Scene:
    """Returns a view with a row for each ply: as boards where they can be read, and otherwise as dots."""
    shape = icons.shape_of(view.game)
    if subject.width * icons.row_icon(view.sizes) >= shape.legible and not subject.has_neighbours:
        boards = icons.in_rows(icons.board_graph(view), shape.extent)
        return replace(subject.graph_scene(boards, view, topic, remarks), as_icons=True)
    dots = layered(view, subject.widest, keys)
    return replace(subject.graph_scene(dots, view, topic, remarks), widest=dots.widest)


def whole_graph(subject: Subject) -> Scene:
    if subject.proof:
        return case_graph(subject, "layered")
    return rows_scene(subject, subject.view, "The game graph, a row for each ply.", subject.describe(subject.view))


def _balloon(subject: Subject, hanging: bool) -> Scene:
    if subject.proof:
        return case_graph(subject, "balloon3d" if hanging else "balloon")
    view = subject.view
    layout = balloon(view, subject.tree, hanging)
    if hanging:
        layout = replace(layout, camera=read_camera(subject.additions.camera))
    return subject.graph_scene(layout, view, "A balanced spanning tree of the game graph.", subject.describe(view))


def flat_balloon(subject: Subject) -> Scene:
    return _balloon(subject, hanging=False)


def hanging_balloon(subject: Subject) -> Scene:
    return _balloon(subject, hanging=True)


def random_play(subject: Subject) -> Scene:
    topic = "Where games go when each legal move is equally likely."
    return Scene(flow(subject.view), topic, remarks=captions.left_out(subject.view), topic=topic)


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
        text = f"Left out: every blunder, and the {count(others, 'state')} that only blunders reach."
        return Remark(text, is_particular=True)
    return Remark("Left out: every blunder.")


def perfect_play(subject: Subject) -> Scene:
    whole, asked = view_of(subject.source, subject.after, subject.depth), subject.additions
    kept = whole.without_blunders()
    value = subject.game.words.values[NAMES[kept.values(0)[0]]]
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
    remarks.append(_blunders_left_out(whole, kept))
    if keys:
        order = "colour" if by_danger else "the share of moves that keep the draw"
        remarks.append(Remark(f"Long rows are in order of {order}."))
    scene = replace(rows_scene(subject, kept, topic, remarks, keys), subtitle=topic)
    if not by_danger:
        return scene
    overlay = overlay_of(kept, scene.places(), shares, asked.cmap or "viridis")
    return replace(scene, overlay=replace(overlay, colouring=replace(overlay.colouring, missing="no moves")))


def countdown(subject: Subject) -> Scene:
    view = view_of(subject.source, subject.after, subject.depth)
    size = f"{count(sum(view.sizes), 'state')} under {phrases.symmetry(view.source.summary)}."
    topic = f"The {subject.game.words.decided_states}."
    remarks = [Remark(size, is_particular=True), *captions.left_out(view)]
    return Scene(countdown_of(view), f"{topic} {subject.game.rules}", remarks=remarks, topic=topic)


def _by_distance(view: View) -> "pd.Series[float] | None":
    """Returns the moves to the end, or from the start, where values are all alike or the game is a puzzle."""
    values, is_puzzle = view.all_values(), view.game.is_puzzle
    if len(values) == 1 or (not is_puzzle and (values != values[0]).any()):
        return None
    ids = view.all_ids()
    if not view.solved or not (values == SIGNS["X"] if is_puzzle else values).any():
        plies = np.concatenate([view.column(layer, "ply") for layer in view.layers])
        return pd.Series(plies, ids, name="fewest moves from the start")
    left = np.concatenate([view.column(layer, "plies_to_end") for layer in view.layers])
    if is_puzzle:
        left = np.where(values == SIGNS["X"], left, np.nan)
    return pd.Series(left, ids, name=view.game.words.moves_left)


def springs(subject: Subject) -> Scene:
    if subject.proof:
        return case_graph(subject, "spring")
    whole, asked = view_of(subject.source, subject.after, subject.depth), subject.additions
    view, shown = whole, "The game graph"
    if names_the_strategy(asked.states):
        player, ids, edges = strategy(subject.source, None, whole.root)
        view, shown = whole.only(ids, edges), f"A strategy for {player}: one good move at each turn, and every reply"
    elif asked.states is not None:
        view, shown = whole.only(read_ids(whole, "states", asked.states)), "Part of the game graph"
    layout = spring(view, has_start=bool(view.ids(0)[0] == whole.ids(0)[0]))
    own = _by_distance(view) if asked.color is None and not subject.has_neighbours else None
    overlay = overlay_of(view, layout.coordinates, asked.color if own is None else own, asked.cmap)
    remarks = captions.colour_meaning(view, has_own_colours=asked.color is not None or own is not None)
    if own is not None and view.game.is_puzzle:
        overlay = replace(overlay, colouring=replace(overlay.colouring, missing="no solution"))
    elif own is not None and view.solved:
        remarks.append(Remark(f"Every state has the same value: {phrases.result(NAMES[layout.values[0]])}."))
    remarks += captions.scope(view, whole)
    if subject.has_neighbours:
        remarks.append(Remark("The unit of length is one edge."))
    return replace(subject.graph_scene(layout, view, f"{shown}.", remarks), overlay=overlay, has_own_overlay=True)


def strategy_springs(subject: Subject) -> Scene:
    """Returns the workflow's `spring`: the whole of a puzzle, and otherwise the winner's strategy."""
    states = None if subject.game.is_puzzle else "strategy"
    return springs(Subject(subject.source, subject.width, additions=Additions(states=states)))


def _legibility(subject: Subject, view: View) -> float:
    """Returns the size of the view's icons, as a share of the size at which they are read with ease."""
    largest = max(icons.row_icon(view.sizes), icons.ring_icon(view.sizes))
    return subject.width * largest / icons.shape_of(subject.game).legible


def _as_boards(subject: Subject, view: View) -> icons.IconLayout | None:
    """Returns the view laid out as boards, or None if they are too many and too small."""
    if sum(view.sizes) > _ICON_STATES and _legibility(subject, view) < _READABLE:
        return None
    shape = icons.shape_of(subject.game)
    return icons.arrange(icons.board_graph(view), shape.extent, shape.roomy / subject.width)


def _deepest_legible(subject: Subject) -> tuple[View, icons.IconLayout | None]:
    """Returns as many moves as can be read and followed, and at least one, with their layout as boards."""
    whole = subject.within(_OPENING_MOVES, or_fewer=True)
    for moves in range(_OPENING_MOVES, 1, -1):
        view = whole.first(moves + 1)
        if _legibility(subject, view) >= _READABLE and (boards := _as_boards(subject, view)) and not boards.tangled:
            return view, boards
    view = whole.first(2)
    return view, _as_boards(subject, view)


def _to_given_depth(subject: Subject) -> tuple[View, icons.IconLayout | None]:
    """Returns the moves that were asked for, with their layout as boards. It warns or refuses if they are too small."""
    view = subject.view
    states, legibility = sum(view.sizes), _legibility(subject, view)
    if len(view.sizes) > 2 and (legibility < _UNREADABLE or states > _ICON_STATES):
        raise TooLargeError(
            f"{count(states, 'board')} can't be read at this width. "
            "Use a smaller --depth, a larger --width, or the kind 'layered'."
        )
    if legibility < _READABLE and states <= _ICON_STATES:
        warn(
            f"these {count(states, 'board')} are too small to read at this width. "
            "Use a smaller depth or a larger width."
        )
    return view, _as_boards(subject, view)


def opening(subject: Subject) -> Scene:
    view, boards = _deepest_legible(subject) if subject.depth is None else _to_given_depth(subject)
    shown = "move" if len(view.sizes) == 2 else count(len(view.sizes) - 1, "move")
    topic = f"The {'next' if view.top else 'first'} {shown}." if len(view.sizes) > 1 else "One position."
    remarks = subject.describe(view)
    if boards:
        return replace(subject.graph_scene(boards, view, topic, remarks), as_icons=True)
    remarks.append(Remark("They are too many to show as boards at this width."))
    return subject.graph_scene(layered(view), view, topic, remarks)
