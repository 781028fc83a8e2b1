"""The scenes of a game's graph. `figure/kinds.py` lists these functions."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from plygraph.analysis.strategy import strategy
from plygraph.game.outcomes import NAMES, SIGNS
from plygraph.layout import countdown as towers
from plygraph.layout import icons
from plygraph.layout.balloon import balloon
from plygraph.layout.camera import read_camera
from plygraph.layout.flow import flow
from plygraph.layout.layered import Layered, layered
from plygraph.layout.spring import spring
from plygraph.runtime.arrays import Array
from plygraph.scene import captions
from plygraph.scene.additions import Additions
from plygraph.scene.overlay import OVERLAID_STATES, names_the_strategy, overlay_of, read_ids, safe_shares
from plygraph.scene.places import places_in
from plygraph.scene.proof_scenes import case_graph
from plygraph.scene.subject import Scene, Subject
from plygraph.tables.view import View, view_of
from plygraph.text import phrases
from plygraph.text.errors import TooLargeError, warn
from plygraph.text.phrases import count

_ICON_STATES = 600
_LONG_ROW, _ROOMY_DOT = 30, 8  # with more states, or fewer points for each, a row's mixed colours are just stripes
_READABLE = 0.8  # of the size at which marks are read with ease


def whole_graph(subject: Subject) -> Scene:
    if subject.proof:
        return case_graph(subject, "layered")
    subtitle = f"The game graph, a row for each ply. {subject.game.rules}"
    return Scene(_rows(subject.view, subject), subtitle, captions.scope(subject, subject.view), view=subject.view)


def flat_balloon(subject: Subject) -> Scene:
    return _balloon(subject, hanging=False)


def hanging_balloon(subject: Subject) -> Scene:
    return _balloon(subject, hanging=True)


def random_play(subject: Subject) -> Scene:
    return Scene(
        flow(subject.view), "Where games go when each legal move is equally likely.", captions.left_out(subject.view)
    )


def perfect_play(subject: Subject) -> Scene:
    whole = view_of(subject.source, subject.after, subject.depth)
    kept = whole.without_blunders()
    value = subject.game.words.values[NAMES[kept.values(0)[0]]]
    subtitle = f"What play reaches when every move keeps the value: {value}."
    left_out = "every blunder"
    if others := sum(whole.sizes) - sum(kept.sizes):
        left_out += f", and the {count(others, 'state')} that only blunders reach"
    # A draw would be all one grey, so it is coloured by how easily it is thrown away.
    is_drawn = kept.values(0)[0] == SIGNS["draw"] and 1 < sum(kept.sizes) <= OVERLAID_STATES
    shares = safe_shares(kept) if is_drawn and not subject.has_neighbours and not subject.game.is_puzzle else None
    # The order holds under a user's own colours too, so that `Graph.layout` is true of every such figure.
    crowded = [layer for layer in kept.layers if kept.sizes[layer] > min(_LONG_ROW, subject.width / _ROOMY_DOT)]
    keys = {} if shares is None else {layer: shares.loc[kept.ids(layer)].to_numpy() for layer in crowded}
    by_danger = subject.additions.color is None and subject.additions.states is None and shares is not None
    colour = "Every state is a draw. Colour shows how easily its mover could lose." if by_danger else None
    note = f"{captions.scope(subject, kept, colour)} Left out: {left_out}."
    if keys:
        note += f" Long rows are in order of {'colour' if by_danger else 'the share of moves that keep the draw'}."
    scene = Scene(_rows(kept, subject, keys), subtitle, note, view=kept)
    if not by_danger:
        return scene
    overlay = overlay_of(kept, places_in(scene), shares, subject.additions.cmap or "viridis")
    return replace(scene, overlay=replace(overlay, colouring=replace(overlay.colouring, missing="no moves")))


def countdown(subject: Subject) -> Scene:
    view = view_of(subject.source, subject.after, subject.depth)
    size = f"{count(sum(view.sizes), 'state')} under {phrases.symmetry(view.source.summary)}."
    subtitle = f"The {subject.game.words.decided_states}. {subject.game.rules}"
    return Scene(towers.countdown(view), subtitle, f"{size} {captions.left_out(view)}")


def _by_distance(view: View) -> "pd.Series[float] | None":
    """Where values would be all one colour, or say little, as in a puzzle: the moves to the end, or from the start."""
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
    colour = None if own is None else ""
    if own is not None and view.game.is_puzzle:
        overlay = replace(overlay, colouring=replace(overlay.colouring, missing="no solution"))
    elif own is not None and view.solved:
        colour = f"Every state has the same value: {phrases.result(NAMES[layout.values[0]])}."
    note = captions.scope(subject, view, colour, whole) + " The unit of length is one edge." * subject.has_neighbours
    subtitle = f"{shown}. {subject.game.rules}"
    return Scene(layout, subtitle, note, view=view, overlay=overlay, has_own_overlay=True)


def strategy_springs(subject: Subject) -> Scene:
    """The workflow's `spring`: the whole of a puzzle, and otherwise the winner's strategy."""
    states = None if subject.game.is_puzzle else "strategy"
    return springs(Subject(subject.source, subject.width, additions=Additions(states=states)))


def opening(subject: Subject) -> Scene:
    shape = icons.shape_of(subject.game)

    def legibility(view: View) -> float:
        largest = max(icons.row_icon(view.sizes), icons.ring_icon(view.sizes))
        return subject.width * largest / shape.legible

    def needs_dots(view: View) -> bool:
        return sum(view.sizes) > _ICON_STATES and legibility(view) < _READABLE

    def arranged(view: View) -> icons.IconLayout | Layered:
        if needs_dots(view):
            return layered(view)
        return icons.arrange(icons.board_graph(view), shape.extent, shape.roomy / subject.width)

    if subject.depth is None:
        whole = subject.within(4, or_fewer=True)
        for layers in (5, 4, 3, 2):
            view = whole.first(layers)
            if layers == 2 or legibility(view) >= _READABLE:
                layout = arranged(view)
                if isinstance(layout, Layered) or not layout.tangled:
                    break
    else:
        view = subject.view
        if len(view.sizes) > 2 and (legibility(view) < 0.3 or sum(view.sizes) > _ICON_STATES):
            raise TooLargeError(
                f"{count(sum(view.sizes), 'board')} can't be read at this width. "
                "Use a smaller --depth, a larger --width, or the kind 'layered'."
            )
        if legibility(view) < _READABLE and not needs_dots(view):
            warn(
                f"these {count(sum(view.sizes), 'board')} are too small to read at this width. "
                "Use a smaller depth or a larger width."
            )
        layout = arranged(view)
    shown = "move" if len(view.sizes) == 2 else count(len(view.sizes) - 1, "move")
    subtitle = f"The {'next' if view.top else 'first'} {shown}." if len(view.sizes) > 1 else "One position."
    note = captions.scope(subject, view)
    if isinstance(layout, Layered):
        note += " They are too many to show as boards at this width."
    return Scene(layout, f"{subtitle} {subject.game.rules}", note, view=view)


def _balloon(subject: Subject, hanging: bool) -> Scene:
    if subject.proof:
        return case_graph(subject, "balloon3d" if hanging else "balloon")
    subtitle = f"A balanced spanning tree of the game graph. {subject.game.rules}"
    layout = balloon(subject.view, subject.tree, hanging)
    layout = replace(layout, camera=read_camera(subject.additions.camera)) if hanging else layout
    return Scene(layout, subtitle, captions.scope(subject, subject.view), view=subject.view)


def _rows(view: View, subject: Subject, keys: Mapping[int, Array] = {}) -> icons.IconLayout | Layered:
    """Boards where they can be read, and otherwise dots."""
    shape = icons.shape_of(view.game)
    if subject.width * icons.row_icon(view.sizes) >= shape.legible and not subject.has_neighbours:
        return icons.in_rows(icons.board_graph(view), shape.extent)
    return layered(view, subject.widest, keys)
