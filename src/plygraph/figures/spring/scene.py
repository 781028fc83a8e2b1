"""The `spring` figure: which states it shows, and how they are coloured."""

from dataclasses import replace

import numpy as np
import pandas as pd

from plygraph.analysis.strategy import strategy
from plygraph.figures import captions
from plygraph.figures.captions import Remark
from plygraph.figures.graphs.icon_frames import icon_frame
from plygraph.figures.graphs.icons import shape_of
from plygraph.figures.graphs.overlay import names_the_strategy, overlay_of, read_ids
from plygraph.figures.spring.layout import spring
from plygraph.figures.strategy.proof_scenes import case_graph
from plygraph.figures.subject import Additions, Scene, Subject
from plygraph.games.outcomes import NAMES, SIGNS
from plygraph.graphs.view import View, view_of
from plygraph.support import phrases

_PITCH = 1.9  # along a folded path, in the least size of a board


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
    whole, asked = subject.as_drawn(view_of(subject.source, subject.after, subject.depth)), subject.additions
    view, shown = whole, "The game graph"
    if names_the_strategy(asked.states):
        player, ids, edges = strategy(subject.source, None, whole.root)
        view, shown = whole.only(ids, edges), subject.game.words.strategy_caption(player, NAMES[whole.values(0)[0]])
    elif asked.states is not None:
        view, shown = whole.only(read_ids(whole, "states", asked.states)), "Part of the game graph"
    legible = shape_of(subject.game).legible
    has_start, across = bool(view.ids(0)[0] == whole.ids(0)[0]), max(int(subject.width / (_PITCH * legible)), 2)
    with_icons = subject.wants_boards(view) if asked.boards is not None else None
    layout = spring(view, has_start, with_icons, 0 if subject.has_neighbours else across)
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
    scene = replace(subject.graph_scene(layout, view, f"{shown}.", remarks), overlay=overlay, has_own_overlay=True)
    if not asked.boards:
        return scene
    room = layout.board_room(2 * icon_frame(subject.game, 1).max(axis=0))
    return replace(scene, least_width=float(np.ptp(layout.bounds[:, 0])) * legible / room)


def strategy_springs(subject: Subject) -> Scene:
    """Returns the workflow's `spring`: the whole of a puzzle, and otherwise the winner's strategy."""
    states = None if subject.game.is_puzzle else "strategy"
    return springs(Subject(subject.source, subject.width, additions=Additions(states=states)))
