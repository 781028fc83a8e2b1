"""The loops of the balloon layout. One subtree, in its own frame:

                    ( )    .-~~-.
    to parent <---- o -----|-o  c|     Each child's subtree lies in a disc, and each disc in its own wedge
                    ( )    `-..-'      around the node, so no two edges of the tree cross.

A node's disc is the least one, centred on its axis, that holds its subtree; `offset` is the distance from
the node to the centre c. Most of a child's disc is empty, and enclosing that at every ply would leave the
states no room. So a disc holds its children's *outlines*: the circles (x, y, radius) in each subtree that
reach furthest in a few directions. A circle of radius 0 ends an outline.
"""

import math
from typing import NamedTuple

import numpy as np

from plygraph.support.arrays import Array
from plygraph.support.compiler import inner_kernel, lean_kernel

DIRECTIONS = 16
_COSINES = tuple(math.cos(2 * math.pi * direction / DIRECTIONS) for direction in range(DIRECTIONS))
_SINES = tuple(math.sin(2 * math.pi * direction / DIRECTIONS) for direction in range(DIRECTIONS))
_MARGIN = 1.03  # covers what lies between two directions of an outline: 1 / cos(pi / DIRECTIONS) is 1.02
_LARGE_DISC = 100.0  # a radius at which that margin is wider than a state
_BLUNDER_COST = 1.15  # a parent of another value must be this much lighter, so that subtrees are mostly of one colour
_BAR_FALL = 0.85  # from one round of adoption to the next; a slower fall gives fuller fans, in more rounds
_LOWEST_BAR = 0.5  # a child weighs at least 1, so some round above this bar takes every child that is left
_WIDEST_GAP = 0.06  # radians between two wedges of a fan that has room to spare, so that it points outwards
# The steps of three searches. Fewer steps would give looser discs, and never discs that overlap.
_RIM_STEPS = 12  # each halves the range, which ends as 1/4096 of what it was
_REACH_STEPS = 9  # likewise, to 1/512
_CENTRE_STEPS = 14  # each keeps 3/5 of the range, which ends as about 1/1300


class Discs(NamedTuple):
    """An entry for each subtree."""

    radius: Array
    offset: Array
    outline: Array  # [subtree, circle, (x, y, radius)]


@lean_kernel
def adopt_evenly(
    order: Array, first: Array, parents: Array, blunder: Array, size: Array, out: Array, load: Array
) -> None:
    """Gives each child, largest first, to its parent with the smallest subtree so far."""
    for child in order:
        best, least = -1, np.inf
        for edge in range(first[child], first[child + 1]):
            cost = (load[parents[edge]] + size[child]) * (_BLUNDER_COST if blunder[edge] else 1.0)
            if cost < least:
                best, least = parents[edge], cost
        out[child] = best
        load[best] += size[child]


@lean_kernel
def adopt_in_clusters(first: Array, children: Array, weight: Array, out: Array) -> None:
    """Lets the parents that can gather the most go first, which makes full fans and few chains."""
    bar = 0.0
    for parent in range(len(first) - 1):
        total = 0.0
        for edge in range(first[parent], first[parent + 1]):
            total += weight[children[edge]]
        bar = max(bar, total)
    while bar > _LOWEST_BAR:
        for parent in range(len(first) - 1):
            free = 0.0
            for edge in range(first[parent], first[parent + 1]):
                free += weight[children[edge]] if out[children[edge]] < 0 else 0.0
            if free >= bar:
                for edge in range(first[parent], first[parent + 1]):
                    if out[children[edge]] < 0:
                        out[children[edge]] = parent
        bar *= _BAR_FALL


@inner_kernel
def _wedges(radii: Array, own: float, rim: float, reach: float, distance: Array) -> float:
    """Puts each disc against the rim, but no further out than `reach`. Returns the angle that they take."""
    total, wedge, last_sine = 0.0, 0.0, 0.0
    for i in range(len(radii)):
        distance[i] = max(radii[i] + own, min(rim - radii[i], reach))
        sine = radii[i] / distance[i]
        if sine != last_sine:  # neighbours are often alike, and an arcsine is most of the work
            wedge, last_sine = 2 * math.asin(sine), sine
        total += wedge
    return total


@inner_kernel
def _enclosing(centre: float, circles: Array) -> float:
    radius = 0.0
    for i in range(len(circles)):
        radius = max(radius, math.sqrt((circles[i, 0] - centre) ** 2 + circles[i, 1] ** 2) + circles[i, 2])
    return radius


@inner_kernel
def _outline(circles: Array, out: Array) -> None:
    kept, last = 0, -1
    for direction in range(len(out)):
        x, y = _COSINES[direction], _SINES[direction]
        best, furthest = 0, -np.inf
        for i in range(len(circles)):
            reach = circles[i, 0] * x + circles[i, 1] * y + circles[i, 2]
            if reach > furthest:
                best, furthest = i, reach
        if best != last:
            for part in range(3):
                out[kept, part] = circles[best, part]
            kept, last = kept + 1, best


@inner_kernel
def _spread(radii: Array, own: float, span: float, even: bool, angles: Array, distances: Array) -> None:
    """Places discs round a node, as close as their wedges allow."""
    if even and len(radii) == 1:
        angles[0] = distances[0] = 0.0
        return
    largest, total = 0.0, 0.0
    for radius in radii:
        largest, total = max(largest, radius), total + radius
    low, rim = 2 * largest, 2 * total + own
    for _ in range(_RIM_STEPS):
        middle = (low + rim) / 2
        low, rim = (low, middle) if _wedges(radii, own, middle, rim, distances) <= span else (middle, rim)
    low, reach = 0.0, rim
    for _ in range(_REACH_STEPS):
        middle = (low + reach) / 2
        low, reach = (low, middle) if _wedges(radii, own, rim, middle, distances) <= span else (middle, reach)
    taken = _wedges(radii, own, rim, reach, distances)
    spare = (span - taken) / len(radii) if even else min((span - taken) / len(radii), _WIDEST_GAP)
    edge = -(taken + spare * len(radii)) / 2
    for i in range(len(radii)):
        half = math.asin(radii[i] / distances[i]) + spare / 2
        angles[i], edge = edge + half, edge + 2 * half


@lean_kernel
def fan_out(
    first: Array,
    below: Discs,
    own: float,
    span: float,
    even: bool,
    out: Discs,
    angle: Array,
    distance: Array,
    circles: Array,
) -> None:
    """Arranges each node's children within `span` radians. With `even`, they go all the way round.

    `below` has the children's discs, listed by parent. `out` gets the disc of each node that has children,
    and `angle` and `distance` where each child's lies. `circles` is room for a node's own circle and its children's
    outlines, and starts as zeros.
    """
    radii, offsets, outlines = below.radius, below.offset, below.outline
    radius, offset, outline = out.radius, out.offset, out.outline
    circles[0, 2] = own
    for node in range(len(first) - 1):
        begin, end = first[node], first[node + 1]
        if begin == end:
            continue
        _spread(radii[begin:end], own, span, even, angle[begin:end], distance[begin:end])
        count = 1
        for child in range(begin, end):
            cos, sin = math.cos(angle[child]), math.sin(angle[child])
            for i in range(outlines.shape[1]):
                if outlines[child, i, 2] > 0:
                    x, y = outlines[child, i, 0] + distance[child] - offsets[child], outlines[child, i, 1]
                    circles[count, 0], circles[count, 1] = x * cos - y * sin, x * sin + y * cos
                    circles[count, 2] = outlines[child, i, 2]
                    count += 1
        held = circles[:count]
        high = _enclosing(0.0, held)
        low = -high
        for _ in range(_CENTRE_STEPS):
            left, right = (3 * low + 2 * high) / 5, (2 * low + 3 * high) / 5
            low, high = (low, right) if _enclosing(left, held) < _enclosing(right, held) else (left, high)
        offset[node] = (low + high) / 2
        radius[node] = _MARGIN * _enclosing(offset[node], held)
        if end - begin == 1 and not even and radii[begin] > _LARGE_DISC:
            # An only child's whole disc needs no margin. Down a long chain, margins would compound without bound.
            far = distance[begin] + radii[begin]
            if (far + own) / 2 < radius[node]:
                radius[node], offset[node] = (far + own) / 2, (far - own) / 2
        _outline(held, outline[node])
