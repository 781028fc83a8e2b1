"""The inner loops of the key index.

One ply is a sorted list of its states, each a pair of 64-bit masks, and the edges out of them:

    x, o       (0001, 0010)  (0001, 0100)  (0010, 0001)  ...
    first       0             2             5            ...    where each state's edges begin
    target      0  3          1  3  4       2  ...               rows of the next ply
    move, multiplicity   beside `target`

`bits[cell, g]` is the mask of the cell that symmetry g sends `cell` to.

A board has at most 64 cells (`problem.CELLS`), and a cell at most two moves. So a move is at most 127 and a
multiplicity at most 64, which fit a signed byte, and a degree is at most 128, which fits an unsigned one. A state's
positions fit 16 bits, by `limits.GROUP_ORDER`. A `target` fits 32, as `KeyIndex` refuses a ply of 2^31 edges.

The innermost loops add a comparison to a count, as 0 or 1, where an `if` would be mispredicted.
"""

from typing import NamedTuple

import numpy as np

from plygraph.games.outcomes import SIGNS_IN_ORDER, UNFINISHED
from plygraph.solvers.engine.scores import PlyGoal
from plygraph.support.arrays import Array
from plygraph.support.compiler import count_ones, kernel, lowest_one

DIGIT_BITS = 32  # a count of paths is a column of digits, so that sums of many never overflow


class Children(NamedTuple):
    """Some states' distinct children, as least positions."""

    degree: Array  # for each state; the rest have an entry for each edge
    x: Array
    o: Array
    move: Array
    multiplicity: Array


@kernel
def _images(marks: np.uint64, bits: Array, out: Array) -> None:
    """Fills `out` with the image of a set of marks under each symmetry."""
    for g in range(len(out)):
        out[g] = 0
    while marks:
        cell = lowest_one(marks)
        marks &= marks - np.uint64(1)
        for g in range(len(out)):
            out[g] |= bits[cell, g]


@kernel
def _completed(marks: np.uint64, lines: Array) -> int:
    """Returns how many of the lines these marks fill."""
    count = 0
    for line in lines:
        count += marks & line == line
    return count


@kernel
def describe(
    x: Array, o: Array, bits: Array, x_lines: Array, o_lines: Array, endings: PlyGoal, positions: Array, outcome: Array
) -> None:
    """Fills in each state's number of positions, and its outcome."""
    order = bits.shape[1]
    x_images, o_images = np.empty(order, np.uint64), np.empty(order, np.uint64)
    for state in range(len(x)):
        _images(x[state], bits, x_images)
        _images(o[state], bits, o_images)
        fixing = 0
        for g in range(order):
            # A state has as many positions as the group's order, over the number of symmetries that fix it.
            fixing += x_images[g] == x[state] and o_images[g] == o[state]
        positions[state] = order // fixing
        lead = _completed(x[state], x_lines) - _completed(o[state], o_lines)
        if lead > 0:
            outcome[state] = endings.x_line
        elif lead < 0:
            outcome[state] = endings.o_line
        else:
            outcome[state] = endings.no_line


@kernel
def expand(
    x: Array,
    o: Array,
    outcome: Array,
    bits: Array,
    stacks: Array,
    allowed: np.uint64,
    places_x: Array,
    out: Children,
) -> int:
    """Lists each state's distinct children in `out`, as least positions. Returns how many there are in all.

    Each of `stacks` is a mask whose cells must be taken from the highest bit down. `places_x` has a flag for
    each mark that the mover may place, which says whether that mark is an X.
    """
    degree, child_x, child_o, made, multiplicity = out.degree, out.x, out.o, out.move, out.multiplicity
    order = bits.shape[1]
    x_images, o_images = np.empty(order, np.uint64), np.empty(order, np.uint64)
    one, count = np.uint64(1), 0
    for state in range(len(x)):
        begin = count
        if outcome[state] == UNFINISHED:
            _images(x[state], bits, x_images)
            _images(o[state], bits, o_images)
            moves = np.uint64(0)
            for stack in stacks:
                empty = stack & ~(x[state] | o[state])
                for _ in range(count_ones(empty) - 1):  # leaves only the highest bit
                    empty &= empty - one
                moves |= empty & allowed
            while moves:
                cell = lowest_one(moves)
                moves &= moves - one
                for choice in range(len(places_x)):
                    is_x = places_x[choice]
                    least_x = least_o = ~np.uint64(0)
                    for g in range(order):
                        new_x = x_images[g] | bits[cell, g] if is_x else x_images[g]
                        new_o = o_images[g] if is_x else o_images[g] | bits[cell, g]
                        if new_x < least_x or (new_x == least_x and new_o < least_o):
                            least_x, least_o = new_x, new_o
                    # The child is written as a sentinel, and is kept only if the scan finds no earlier edge to it.
                    child_x[count], child_o[count], multiplicity[count] = least_x, least_o, 0
                    made[count] = cell * len(places_x) + choice
                    edge = begin
                    while child_x[edge] != least_x or child_o[edge] != least_o:
                        edge += 1
                    multiplicity[edge] += 1
                    count += edge == count
        degree[state] = count - begin
    return count


@kernel
def merge(x: Array, o: Array, order: Array, target: Array, out_x: Array, out_o: Array) -> int:
    """Lists the distinct children, given their sorted order, and points each edge at its own. Returns how many."""
    count = 0
    for edge in order:
        if not count or x[edge] != out_x[count - 1] or o[edge] != out_o[count - 1]:
            out_x[count], out_o[count] = x[edge], o[edge]
            count += 1
        target[edge] = count - 1
    return count


@kernel
def push(
    first: Array, target: Array, multiplicity: Array, paths: Array, reach: Array, new_paths: Array, new_reach: Array
) -> None:
    """Adds each state's paths and chance of being reached to its children's."""
    for state in range(len(reach)):
        moves = 0
        for edge in range(first[state], first[state + 1]):
            moves += multiplicity[edge]
        for edge in range(first[state], first[state + 1]):
            new_reach[target[edge]] += reach[state] * multiplicity[edge] / moves
            for digit in range(paths.shape[1]):
                new_paths[target[edge], digit] += np.int64(paths[state, digit]) * multiplicity[edge]


@kernel
def pull_scores(first: Array, outcome: Array, end: int, x_moves: bool, below: Array, places: Array, out: Array) -> None:
    """Fills `out` with each state's score: its best child's, or at an ending its outcome times `end`.

    `below` holds scores of the next ply, and `places` has the row of `below` that each edge leads to.
    """
    for state in range(len(outcome)):
        best = outcome[state] * end
        for edge in range(first[state], first[state + 1]):
            score = below[places[edge], 0]
            if edge == first[state]:
                best = score
            elif x_moves:
                best = max(best, score)
            else:
                best = min(best, score)
        out[state, 0] = best


@kernel
def pull_chances(first: Array, outcome: Array, multiplicity: Array, below: Array, places: Array, out: Array) -> None:
    """Fills `out` with each state's three chances under random play, which are the mean over its moves.

    `below` and `places` are as in `pull_scores`.
    """
    for state in range(len(outcome)):
        for side in range(3):
            total, moves = 0.0, 0
            for edge in range(first[state], first[state + 1]):
                total += below[places[edge], 0, side] * multiplicity[edge]
                moves += multiplicity[edge]
            if moves:
                out[state, 0, side] = total / moves
            else:
                out[state, 0, side] = 1.0 if outcome[state] == SIGNS_IN_ORDER[side] else 0.0
