"""The `countdown` figure: the won states, by the moves that are left."""

from dataclasses import dataclass

import numpy as np

from plygraph.figures import captions
from plygraph.figures.captions import Remark
from plygraph.figures.graphs.geometry import grouped
from plygraph.figures.subject import Scene, Subject
from plygraph.games.outcomes import SIGNS
from plygraph.graphs.view import View, joined, view_of
from plygraph.support import phrases
from plygraph.support.arrays import Array
from plygraph.support.phrases import count

DRAWN_STATES = 40_000  # with more won states than this, the rows are joined by bands and not by edges
WINNERS = (SIGNS["X"], SIGNS["O"])


@dataclass(frozen=True)
class Countdown:
    """A *place* is a column, the moves left, and a share of the way across that row."""

    counts: Array  # [column, moves left]
    draws: int
    is_endless: bool  # whether a draw is play that never ends
    starts_drawn: bool
    game: Array  # the places of one perfect game: from the start or, if that is a draw, a longest win
    states: Array | None  # the place of each won state, unless they are too many
    edges: Array | None  # [edge, (source, target)], into `states`


def _evaluations(view: View, layer: int) -> tuple[Array, Array]:
    return view.values(layer), np.nan_to_num(view.column(layer, "plies_to_end")).astype(np.int32)


def _ordered(rows: Array, edges: Array) -> Array:
    """Returns a share of the way across its row for each state, near those of its neighbours."""
    members, shares = grouped(rows), np.empty(len(rows))

    def rank(states: Array, keys: Array) -> None:
        shares[states[np.argsort(keys, kind="stable")]] = (np.arange(len(states)) + 0.5) / len(states)

    for states in members.values():
        rank(states, states)
    for upwards in (True, False, True, False, True):
        own, other = edges.T if upwards else edges.T[::-1]
        for row, at in sorted(grouped(rows[own]).items(), reverse=not upwards):
            states = members[row]
            places = np.searchsorted(states, own[at])
            pull, count = (np.bincount(places, weights, len(states)) for weights in (shares[other[at]], None))
            rank(states, np.where(count, pull / np.maximum(count, 1), shares[states]))
    return shares


def _with_edges(view: View, values: Array, left: Array) -> tuple[Array, Array, Array]:
    won = np.flatnonzero(values)
    source, target, _ = joined(map(view.edges, view.layers))
    best = (values[source] != 0) & (values[source] == values[target]) & (left[source] == left[target] + 1)
    edges = np.searchsorted(won, np.column_stack([source[best], target[best]]))
    columns = (values[won] < 0).astype(int)
    return won, np.column_stack([columns, left[won], _ordered(2 * left[won] + columns, edges)]), edges


def _followed(view: View, state: int) -> list[int]:
    """Returns the ids of a perfect game from a won state."""
    source, ids = view.source, [state]
    value, length = source.take("values", np.array(ids), ["value", "plies_to_end"]).to_pylist()[0].values()
    for left in reversed(range(length)):
        targets = np.sort(source.edges_from(np.array(ids[-1:]), ["source", "target"])["target"].to_numpy())
        rows = source.take("values", targets, ["id", "value", "plies_to_end"]).to_pylist()
        ids.append(next(row["id"] for row in rows if (row["value"], row["plies_to_end"]) == (value, left)))
    return ids


def countdown_of(view: View) -> Countdown:
    values, left = map(np.concatenate, zip(*(_evaluations(view, layer) for layer in view.layers), strict=True))
    left[values == 0] = -1
    counts = np.array([np.bincount(left[values == sign], minlength=left.max() + 1) for sign in WINNERS])
    ids, starts_drawn = view.all_ids(), bool(values[0] == 0)
    played = _followed(view, int(ids[left.argmax() if starts_drawn else 0])) if counts.any() else []
    found = np.flatnonzero(np.isin(ids, played))
    numbers = found[np.argsort(-left[found])]  # each move of the game leaves one fewer
    states = edges = None
    if 0 < counts.sum() <= DRAWN_STATES:
        won, states, edges = _with_edges(view, values, left)
        game = states[np.searchsorted(won, numbers)]
    else:
        game = np.array([(values[number] < 0, left[number], 0.5) for number in numbers]).reshape(-1, 3)
    is_endless = bool(view.source.summary.get("cyclic")) and not view.source.summary.get("endings_draw")
    return Countdown(counts, int((values == 0).sum()), is_endless, starts_drawn, game, states, edges)


def countdown(subject: Subject) -> Scene:
    view = view_of(subject.source, subject.after, subject.depth)
    size = f"{count(sum(view.sizes), 'state')} under {phrases.symmetry(view.source.summary)}."
    topic = f"The {subject.game.words.decided_states}."
    remarks = [Remark(size, is_particular=True), *captions.left_out(view)]
    return Scene(countdown_of(view), f"{topic} {subject.game.rules}", remarks=remarks, topic=topic)
