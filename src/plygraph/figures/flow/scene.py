"""The `flow` figure's scene: the share of random play that is in each lane at each ply."""

from dataclasses import dataclass

import numpy as np

from plygraph.figures import captions
from plygraph.figures.subject import Scene, Subject
from plygraph.graphs.view import View
from plygraph.support.arrays import Array

# From left to right: (value, over). A game that is over stays in its lane for the later plies.
LANES = ((1, True), (1, False), (0, False), (0, True), (-1, False), (-1, True))


@dataclass(frozen=True)
class Flow:
    plies: list[int]
    shares: Array  # [layer, lane]; each layer adds up to 1
    moves: Array  # [layer, lane, lane of the next layer]


def _lanes(view: View, layer: int) -> Array:
    lane_of = np.zeros((3, 2), np.int8)
    for lane, (value, over) in enumerate(LANES):
        lane_of[value, int(over)] = lane
    return np.asarray(lane_of[view.values(layer), view.endings(layer).astype(np.int8)])


def flow(view: View) -> Flow:
    count = len(LANES)
    reach, lanes = np.ones(1), _lanes(view, 0)
    shares, moves = [np.bincount(lanes, minlength=count).astype(float)], []
    for layer in view.with_progress("following random play", view.layers):
        if layer == view.layers[-1]:
            break
        next_lanes = _lanes(view, layer + 1)
        next_reach, step = np.zeros(len(next_lanes)), np.diag(shares[-1] * [over for _, over in LANES])
        for links, chance in view.random_moves(layer, reach):
            np.add.at(next_reach, links.target, chance)
            pairs = lanes[links.source] * count + next_lanes[links.target]
            step += np.bincount(pairs, chance, count * count).reshape(count, count)
        reach, lanes = next_reach, next_lanes
        moves.append(step)
        shares.append(step.sum(axis=0))
    return Flow([view.ply(layer) for layer in view.layers], np.array(shares), np.array(moves).reshape(-1, count, count))


def random_play(subject: Subject) -> Scene:
    topic = "Where games go when each legal move is equally likely."
    return Scene(flow(subject.view), topic, remarks=captions.left_out(subject.view), topic=topic)
