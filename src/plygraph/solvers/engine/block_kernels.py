"""The inner loops of the block index.

One ply of 3x3, with two X marks and one O:

                       columns: the O sets among the 7 other cells, as 7-bit masks in numeric order
                       0000001  0000010  0000100  ...  1000000
    rows: the least  +--------+--------+--------+-----+--------+
    X set of each    |  XXO...   XX.O..   XX..O.                    X = 000000011
    class            |  XOX...   X.XO..   X.X.O.                    X = 000000101
                     |  ...

Bit j of a column is the row's j-th cell without an X. To move on that cell, take each O set that avoids
it, the i-th of which is column `source[j, i]`. An O move stays in the row, at column `target[j, i]`.
An X move lands in one other row, turned by one symmetry, which permutes the bits of every column alike.

Whether play reaches a position needs no search. It does if only the last mover has a line, some mark lies
on all of that player's lines (the last move), and the first mover has another mark that was allowed first.
Counting those two choices, in `_orders`, also counts the paths: the marks between come in any order.

Masks are held in signed words throughout; a block index has at most 30 cells (`costs.BLOCK_CELLS`). So
a row, a column and a count of either fit in 32 bits, and a cell and a multiplicity in 8.

The innermost loops add a comparison to a count, as 0 or 1, where an `if` would be mispredicted or would keep the
loop from being vectorised. `mask & -mask` is a mask's lowest bit, and `mask &= mask - 1` clears that bit.
"""

from typing import NamedTuple

import numpy as np

from plygraph.games.outcomes import SIGNS_IN_ORDER, UNFINISHED
from plygraph.solvers.engine.index import Edges
from plygraph.solvers.engine.scores import HORIZON, PlyGoal
from plygraph.support.arrays import Array
from plygraph.support.compiler import allocating_inner_kernel, count_ones, inner_kernel, kernel, lowest_one, wide

NO_LINE = -1  # all ones, so that it is neutral in the intersection of lines
_ELEMENT_BITS = 16  # of a symmetry's number: limits.GROUP_ORDER is less than 2^16
_ELEMENT_MASK = (1 << _ELEMENT_BITS) - 1
_PAST_EVERY_IMAGE = 1 << 62  # more than any mask with a symmetry's number below it
GENERATORS = _ELEMENT_BITS  # each generator at least doubles a group


class Ply(NamedTuple):
    """All that the kernels need to know of one ply."""

    cells: int
    number: int
    group: Array  # [element, cell]
    # The rows; see Rows.
    x: Array
    x_common: Array
    x_orders: Array
    stabiliser: Array
    generators: Array
    # The columns; see Columns.
    columns: Array
    half: int
    low_rank: Array
    high_rank: Array
    # The rules.
    o_lines: Array
    o_marks: int
    o_allowed: int  # the cells that O's first mark may take
    x_moved: bool
    endings: PlyGoal


class Rows(NamedTuple):
    """The classes of X sets of one size that play reaches."""

    x: Array
    common: Array  # the cells on all of X's completed lines, or NO_LINE
    orders: Array  # X's choices of first and last mark
    stabiliser: Array  # how many symmetries fix the row's X set
    generators: Array  # [row, i]: elements that generate those symmetries, then zeros
    child: Array  # as in a Transition, for X moves
    symmetry: Array


class Columns(NamedTuple):
    """The O sets of one size. A mask's column is low_rank[its low `half` bits] + high_rank[the rest]."""

    masks: Array
    half: int
    low_rank: Array
    high_rank: Array


class Numbering(NamedTuple):
    """One row's states, with an entry for each column."""

    state: Array  # the number of the column's state within the row
    size: Array  # how many columns that state has; 0 but in its first
    orders: Array  # O's choices of first and last mark
    common: Array  # the bits on all of O's completed lines, or NO_LINE


class ListedStates(NamedTuple):
    """The arrays that `list_states` fills, with an entry for each state."""

    slot: Array
    positions: Array
    paths: Array  # before their factorials
    outcome: Array


class Transition(NamedTuple):
    """The moves from one ply to the next."""

    x_moves: bool
    legal: int  # a mask over the bits of a column
    child: Array  # [row, j]: the row that the move on bit j leads to, or -1
    symmetry: Array  # [row, j]: the symmetry that carries it there
    source: Array
    target: Array
    others: Array  # for X moves: the i-th O set with bit j cut out, which is the same for every j


@inner_kernel
def _orders(marks: int, common: int, allowed: int, count: int) -> int:
    """Returns the choices of first and last mark. Times (count - 2)!, that is the orders of playing the marks."""
    if count == 0:
        return 1
    if count == 1:
        return count_ones(marks & allowed)
    last = marks & common
    return count_ones(last) * count_ones(marks & allowed) - count_ones(last & allowed)


@inner_kernel
def _root(parent: Array, item: int) -> int:
    """Returns the root of an item's set in a union-find forest, and halves the path to it."""
    while parent[item] != item:
        parent[item] = parent[parent[item]]
        item = parent[item]
    return item


@inner_kernel
def _join(parent: Array, one: int, other: int) -> None:
    """Unites two items' sets, under the lesser of their roots."""
    one, other = _root(parent, one), _root(parent, other)
    parent[max(one, other)] = min(one, other)


@kernel
def survey_rows(rows: Rows, group: Array, bits: Array, lines: Array, allowed: int, moves: int) -> None:
    """Fills in the rows from their X sets. `child` gets the least image of the set plus each of `moves`.

    `bits[cell, g]` is the mask of the cell that symmetry g sends `cell` to.
    """
    x, common, orders, stabiliser = rows.x, rows.common, rows.orders, rows.stabiliser
    generators, child, symmetry = rows.generators, rows.child, rows.symmetry
    order, cells = group.shape
    images = np.empty(order, np.int32)
    mover = np.empty((cells, cells), np.int32)
    orbit = np.empty(cells, np.int32)
    for row in range(len(x)):
        marks = wide(x[row])
        shared = NO_LINE
        for line in lines:
            if marks & line == line:
                shared &= line
        common[row] = shared
        orders[row] = _orders(marks, shared, allowed, count_ones(marks))
        for g in range(order):
            images[g] = 0
        for cell in range(cells):
            if marks >> cell & 1:
                for g in range(order):
                    images[g] |= bits[cell, g]
        fixing = 0
        for g in range(order):
            fixing += images[g] == marks
        stabiliser[row] = fixing
        if fixing > 1:
            _choose_generators(images, marks, group, mover, orbit, generators[row])
        j = 0
        for cell in range(cells):
            if marks >> cell & 1:
                continue
            if shared == NO_LINE and moves >> cell & 1:
                # An image and its symmetry share a word, so that a plain minimum, which vectorises, finds both.
                least = wide(_PAST_EVERY_IMAGE)
                for g in range(order):
                    least = min(least, wide(images[g] | bits[cell, g]) << _ELEMENT_BITS | g)
                child[row, j], symmetry[row, j] = least >> _ELEMENT_BITS, least & _ELEMENT_MASK
            j += 1


@inner_kernel
def _choose_generators(images: Array, marks: int, group: Array, mover: Array, orbit: Array, out: Array) -> None:
    """Fills `out` with a few elements that generate a stabiliser, as it acts on the cells without an X.

    It files each element in `mover`, under the first such cell that it moves and where to. Then, from the last cell
    back, it keeps an element only if those kept so far can't yet make that move. `orbit` is a union-find forest.
    """
    order, cells = group.shape
    for cell in range(cells):
        orbit[cell] = cell
        for to in range(cells):
            mover[cell, to] = 0
    for g in range(1, order):
        if images[g] == marks:
            for cell in range(cells):
                if group[g, cell] != cell and not marks >> cell & 1:
                    mover[cell, group[g, cell]] = g
                    break
    kept = 0
    for cell in range(cells - 1, -1, -1):
        for to in range(cells):
            g = mover[cell, to]
            if g and _root(orbit, cell) != _root(orbit, to):
                out[kept] = g
                kept += 1
                for other in range(cells):
                    _join(orbit, other, wide(group[g, other]))


@inner_kernel
def _narrow(mask: int, x: int) -> int:
    """Returns a set of cells as bits of a column, in the row whose X set is `x`."""
    bits, mask = 0, mask & ~x
    while mask:
        lower_cells = (mask & -mask) - 1
        bits |= 1 << count_ones(~x & lower_cells)
        mask &= mask - 1
    return bits


@allocating_inner_kernel
def _map_columns(masks: Array, before: int, g: int, after: int, ply: Ply, out: Array) -> None:
    """Fills `out` with the column in `ply` of each O set, when symmetry g carries the X set `before` to `after`."""
    bit = np.empty(ply.cells, np.int32)
    width = 0
    for cell in range(ply.cells):
        if not before >> cell & 1:
            cells_below_image = (1 << wide(ply.group[g, cell])) - 1
            bit[width] = 1 << count_ones(~after & cells_below_image)
            width += 1
    half, low_rank, high_rank = np.uint32(ply.half), ply.low_rank, ply.high_rank
    low_bits = np.uint32((1 << ply.half) - 1)
    if 2 * len(masks) < len(high_rank):  # too few masks to repay building tables, so each is mapped bit by bit
        for i in range(len(masks)):
            image, mask = 0, wide(masks[i])
            while mask:
                image |= bit[lowest_one(mask)]
                mask &= mask - 1
            out[i] = low_rank[image & low_bits] + high_rank[image >> half]
        return
    # Tabulate the image of every low half and every high half. A mask then takes two look-ups.
    low, high = np.empty(len(low_rank), np.uint32), np.empty(len(high_rank), np.uint32)
    low[0] = high[0] = 0
    for j in range(width):
        table, size = (low, 1 << j) if j < half else (high, 1 << (j - ply.half))
        for i in range(size):
            table[size + i] = table[i] | bit[j]
    for i in range(len(masks)):
        turned = low[masks[i] & low_bits] | high[masks[i] >> half]
        out[i] = low_rank[turned & low_bits] + high_rank[turned >> half]


@inner_kernel
def _o_common(ply: Ply, row: int, common: Array) -> None:
    """Fills `common` with the bits on all of O's completed lines in each column, or NO_LINE."""
    x, columns = wide(ply.x[row]), ply.columns
    for column in range(len(columns)):
        common[column] = NO_LINE
    for line in ply.o_lines:
        if not line & x and count_ones(line) <= ply.o_marks:
            bits = np.int32(_narrow(wide(line), x))
            for column in range(len(columns)):
                # Both choices are 32 bits wide and there is no branch, so that this loop vectorises.
                is_complete = np.int32(columns[column]) & bits == bits
                common[column] &= bits if is_complete else np.int32(NO_LINE)


@allocating_inner_kernel
def _blank_numbering(width: int) -> Numbering:
    """Returns an unfilled numbering for rows of this width."""
    return Numbering(
        state=np.empty(width, np.int32),
        size=np.empty(width, np.int32),
        orders=np.empty(width, np.int32),
        common=np.empty(width, np.int32),
    )


@allocating_inner_kernel
def _number(ply: Ply, row: int, numbering: Numbering) -> int:
    """Numbers a row's states, and returns how many there are."""
    state, size, orders, common = numbering.state, numbering.size, numbering.orders, numbering.common
    x, columns = wide(ply.x[row]), ply.columns
    width = len(columns)
    _o_common(ply, row, common)
    allowed = _narrow(ply.o_allowed, x)
    alive = ply.x_moved or ply.x_common[row] == NO_LINE
    for column in range(width):
        reached = alive and not (ply.x_moved and common[column] != NO_LINE)
        ways = _orders(wide(columns[column]), wide(common[column]), allowed, ply.o_marks)
        orders[column] = ways if reached else 0
        state[column] = column
    # Columns that the row's own symmetries exchange are one state. For now `state` is a union-find forest, and
    # `size` is borrowed to hold the columns' images.
    for g in ply.generators[row]:
        if g:
            _map_columns(columns, x, wide(g), x, ply, size)
            for column in range(width):
                _join(state, column, wide(size[column]))
    count = 0
    for column in range(width):
        # A column's parent in its class comes earlier, so by now the parent holds a state's number.
        parent = state[column]
        first = parent == column
        state[column] = count if first else state[parent]
        size[column] = first and orders[column] > 0
        count += size[column]
    if ply.generators[row, 0]:  # a state may have several columns, so its size of 1 becomes their number
        members = np.zeros(count + 1, np.int32)
        for column in range(width):
            members[state[column]] += orders[column] > 0
        for column in range(width):
            size[column] *= members[state[column]]
    return count


@kernel
def list_states(ply: Ply, start: int, stop: int, out: ListedStates) -> int:
    """Lists the states of these rows in `out`, and returns how many there are."""
    slot, positions, paths, outcome = out.slot, out.positions, out.paths, out.outcome
    width = len(ply.columns)
    numbering = _blank_numbering(width)
    size, orders, common = numbering.size, numbering.orders, numbering.common
    count = 0
    for row in range(start, stop):
        _number(ply, row, numbering)
        x_sets = len(ply.group) // ply.stabiliser[row]
        x_paths = x_sets * ply.x_orders[row]
        without_o_line = ply.endings.no_line if ply.x_common[row] == NO_LINE else ply.endings.x_line
        for column in range(width):
            if size[column]:
                slot[count] = (row - start) * width + column
                positions[count] = x_sets * size[column]
                paths[count] = x_paths * size[column] * orders[column]
                outcome[count] = without_o_line if common[column] == NO_LINE else ply.endings.o_line
                count += 1
    return count


@kernel
def widen(x: Array, columns: Array) -> Array:
    """Returns each O set as a mask of cells, from its row's X set and its column."""
    o = np.zeros(len(x), np.uint64)
    for i in range(len(x)):
        free, bits, mask = ~wide(x[i]), wide(columns[i]), 0
        while bits:
            lowest_free = free & -free
            mask |= lowest_free if bits & 1 else 0
            free &= free - 1
            bits >>= 1
        o[i] = mask
    return o


@allocating_inner_kernel
def _landing(ply: Ply, step: Transition, after: Ply, row: int, j: int, spare: Array) -> Array:
    """Returns the column that each move on bit j lands in, in the order of `step.source[j]`. It may use `spare`."""
    if not step.x_moves or not step.symmetry[row, j]:
        return step.target[j]  # type: ignore[no-any-return]
    x = wide(ply.x[row])
    free = ~x
    for _ in range(j):
        free &= free - 1
    moved, landed = x | (free & -free), wide(after.x[step.child[row, j]])
    _map_columns(step.others, moved, wide(step.symmetry[row, j]), landed, after, spare)
    return spare


@kernel
def pull_scores(ply: Ply, step: Transition, after: Ply, start: int, below: Array, places: Array, out: Array) -> None:
    """Fills `out` with the scores of the rows from `start`, by minimax over the next ply's scores.

    The row that `step.child[start + r, j]` names is `below[places[r, j]]`. An index is cast to unsigned where that
    spares numba's test for a negative one.
    """
    common = np.empty(len(ply.columns), np.int32)
    spare = np.empty(step.source.shape[1], np.int32)
    end = HORIZON - ply.number
    for r in range(len(out)):
        row, scores = start + r, out[r]
        if ply.x_common[row] != NO_LINE:
            scores[:] = ply.endings.x_line * end
            continue
        if ply.endings.no_line != UNFINISHED:
            scores[:] = ply.endings.no_line * end
        else:
            scores[:] = -HORIZON if step.x_moves else HORIZON
        for j in range(len(step.source)):
            if not step.legal >> j & 1:
                continue
            source, target = step.source[j], _landing(ply, step, after, row, j, spare)
            children = below[places[r, j]]
            if step.x_moves:
                for i in range(len(source)):
                    scores[source[i]] = max(scores[source[i]], children[np.uint32(target[i])])
            else:
                for i in range(len(source)):
                    scores[source[i]] = min(scores[source[i]], children[np.uint32(target[i])])
        if not ply.x_moved:
            _o_common(ply, row, common)
            won = np.int8(ply.endings.o_line * end)
            for column in range(len(scores)):
                scores[column] = scores[column] if common[column] == NO_LINE else won


@kernel
def pull_chances(ply: Ply, step: Transition, after: Ply, start: int, below: Array, places: Array, out: Array) -> None:
    """Fills `out`, which starts as zeros, with each slot's three chances. It reads `below` as `pull_scores` does."""
    common = np.empty(len(ply.columns), np.int32)
    spare = np.empty(step.source.shape[1], np.int32)
    moves = count_ones(step.legal) - ply.o_marks
    for r in range(len(out)):
        row, chances = start + r, out[r]
        without_o_line = ply.endings.no_line if ply.x_common[row] == NO_LINE else ply.endings.x_line
        for j in range(len(step.source)):
            if without_o_line != UNFINISHED or not step.legal >> j & 1:
                continue
            source, target = step.source[j], _landing(ply, step, after, row, j, spare)
            children = below[places[r, j]]
            for i in range(len(source)):
                for side in range(3):
                    chances[source[i], side] += children[np.uint32(target[i]), side]
        _o_common(ply, row, common)
        for column in range(len(chances)):
            outcome = without_o_line if common[column] == NO_LINE else ply.endings.o_line
            for side in range(3):
                if outcome == UNFINISHED:
                    chances[column, side] /= moves
                else:
                    chances[column, side] = outcome == SIGNS_IN_ORDER[side]


@kernel
def list_edges(
    ply: Ply, step: Transition, after: Ply, start: int, stop: int, ids: Array, next_ids: Array, out: Edges
) -> int:
    """Fills in the edges out of these rows or, if `out` is empty, only counts them. Returns how many there are.

    `ids` and `next_ids` hold each row's first id, in the two plies. Counting looks up the targets of only those
    moves that might share an edge: two X moves into one row, or O moves in a row with symmetries of its own.
    """
    sources, targets, cells, multiplicity = out.source, out.target, out.move, out.multiplicity
    listing = len(sources) > 0
    width, bits = len(ply.columns), len(step.source)
    here, there = _blank_numbering(width), _blank_numbering(len(after.columns))
    state_here, size_here, common_here, state_there = here.state, here.size, here.common, there.state
    spare = np.empty(step.source.shape[1], np.int32)
    reached = np.empty((bits, width), np.int64)
    seen, cell_of = np.empty(bits, np.int64), np.empty(bits, np.int8)
    count, numbered = 0, -1
    for row in range(start, stop):
        if ply.x_common[row] != NO_LINE:
            continue
        _number(ply, row, here)
        # First, for each move that is looked up, find the state that it reaches from each column.
        looked_up, free = 0, ~wide(ply.x[row])
        for j in range(bits):
            cell_of[j] = lowest_one(free)
            free &= free - 1
            child, alike = wide(step.child[row, j]), 0
            for other in range(bits):
                alike += step.child[row, other] == child
            may_share = alike > 1 if step.x_moves else ply.generators[row, 0] > 0
            if step.legal >> j & 1 and (listing or may_share):
                looked_up |= 1 << j
                if numbered != child:
                    _number(after, child, there)
                    numbered = child
                source, target = step.source[j], _landing(ply, step, after, row, j, spare)
                for i in range(len(source)):
                    reached[j, source[i]] = next_ids[child] + state_there[np.uint32(target[i])]
        # Then, for each unfinished state, merge the moves that reach the same state into one edge.
        for column in range(width):
            if not size_here[column] or common_here[column] != NO_LINE:
                continue
            moves = step.legal & ~wide(ply.columns[column])
            count += count_ones(moves & ~looked_up)
            moves &= looked_up
            found = 0
            while moves:
                j = lowest_one(moves)
                moves &= moves - 1
                seen[found] = state = reached[j, column]  # a sentinel, at which the scan stops if the state is new
                edge = 0
                while seen[edge] != state:
                    edge += 1
                if listing and edge == found:
                    sources[count + edge], targets[count + edge] = ids[row] + state_here[column], state
                    cells[count + edge], multiplicity[count + edge] = cell_of[j], 1
                elif listing:
                    multiplicity[count + edge] += 1
                found += edge == found
            count += found
    return count
