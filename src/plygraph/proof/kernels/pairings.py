"""The defender's lemmas: pairs of cells, of which the attacker can be kept to one, and the Erdős–Selfridge sum.

Sound where `work.race_in_turns` is set, with the attacker to move. Each pair that is used is added to `work.pairs`.
"""

from plygraph.proof.kernels.cellsets import (
    Cells,
    empty_set,
    first,
    get,
    has_several,
    put,
    singleton,
    size,
    without_first,
)
from plygraph.proof.kernels.nodes import Node, Span, marked
from plygraph.proof.kernels.workspace import ATTACKER, Workspace
from plygraph.support.compiler import inner_kernel

_FRACTION_BITS = 30
ONE = 1 << _FRACTION_BITS  # the sum is kept in whole numbers, in which a longer line is rounded up to 1
_INFINITE = 1 << 30  # more than any count of cells or cost of a pair
# A pairing is seldom found beyond these, which were tuned with the styles.
_PAIRED_LINES, _LINES_PER_CELL, _TRIES_PER_LINE = 48, 1.4, 3
_TRIES_ON_CHAINS = 12  # where lines cross, one pair stops many, so their number is no guide
PAIRED_POTENTIAL = 9 * ONE // 4


@inner_kernel
def _add_pair(work: Workspace, cells: Cells) -> Cells:
    """Adds the first two of these cells to `work.pairs`, and returns them."""
    pair = cells & ~without_first(without_first(cells))
    put(work.pairs, work.pair_count, pair)
    work.pair_count += 1
    return pair


@inner_kernel
def pair_private_cells(work: Workspace, span: Span, top: int, like: Cells) -> tuple[Span, Cells]:
    """Pairs off each line that has two cells on no other line, until none has. The others are copied to `top`.

    Returns those others, and the paired cells. `like` only gives the width of a set.
    """
    paired = empty_set(like)
    while True:
        once = twice = empty_set(like)
        for i in range(span.start, span.stop):
            twice |= once & get(work.needs, i)
            once |= get(work.needs, i)
        kept = top
        for i in range(span.start, span.stop):
            need = get(work.needs, i)
            private = need & ~twice
            if has_several(private):
                paired |= _add_pair(work, private)
            else:
                put(work.needs, kept, need)
                kept += 1
        if kept - top == span.stop - span.start:
            return Span(top, kept), paired
        span = Span(top, kept)


@inner_kernel
def simplified(work: Workspace, node: Node) -> Node:
    """Returns the position without the pairs and exchanges that change nothing. The defender must have no lines."""
    while True:
        lines, paired = pair_private_cells(work, Span(node.start, node.middle), node.start, node.ready)
        ready = node.ready & ~paired
        node = Node(node.attacker, node.defender | paired, ready, node.ply, lines.start, lines.stop, lines.stop)
        if not work.exchanges or work.side_to_move[node.ply] != ATTACKER:
            return node
        # Where a line needs two cells and one is on no other line, the attacker may as well force that exchange.
        once = twice = exchange = empty_set(paired)
        for i in range(lines.start, lines.stop):
            twice |= once & get(work.needs, i)
            once |= get(work.needs, i)
        seen = shared = empty_set(paired)
        for i in range(lines.start, lines.stop):
            need = get(work.needs, i)
            if size(need) == 1:
                return node
            if size(need) == 2:
                shared |= seen & need
                seen |= need
                if need & ~twice:
                    exchange = need
        if not exchange or shared:
            return node
        _add_pair(work, exchange)
        node = marked(work, node, exchange & twice, exchange & ~twice, ready & ~exchange, node.ply)


@inner_kernel
def potential(work: Workspace, span: Span) -> int:
    """Returns the sum of 2^-n over lines that need n cells, in units of ONE."""
    total = 0
    for i in range(span.start, span.stop):
        total += ONE >> min(size(get(work.needs, i)), _FRACTION_BITS)
    return total


@inner_kernel
def heaviest(work: Workspace, span: Span, cells: Cells) -> int:
    """Returns the most that the lines through any one of these cells add to the potential."""
    weight, left = work.cell_potential, cells
    while left:
        weight[first(left)] = 0
        left = without_first(left)
    top = 0
    for i in range(span.start, span.stop):
        need = get(work.needs, i)
        share = ONE >> min(size(need), _FRACTION_BITS)
        while need:
            weight[first(need)] += share
            top = max(top, weight[first(need)])
            need = without_first(need)
    return top


@inner_kernel
def _pair_up(work: Workspace, span: Span, used: Cells) -> bool:
    """Returns whether it can give each of these lines a pair of cells that are not in `used`.

    It takes the line with the fewest unused cells, tries that line's two best pairs, and recurses.
    """
    if span.start == span.stop:
        return True
    work.budget -= 1
    free, fewest = used, _INFINITE
    for i in range(span.start, span.stop):
        unused = get(work.needs, i) & ~used
        if size(unused) < fewest:
            free, fewest = unused, size(unused)
    if fewest < 2 or work.budget < 0:
        return False

    # A good pair serves many lines, and takes its cells from few others.
    best = second = empty_set(used)
    least = next_least = _INFINITE
    ones = free
    while ones:
        others = without_first(ones)
        while others:
            pair, cost = singleton(used, first(ones)) | singleton(used, first(others)), 0
            for i in range(span.start, span.stop):
                shared = size(get(work.needs, i) & pair)
                cost += -1 if shared == 2 else shared
            if cost < least:
                best, least, second, next_least = pair, cost, best, least
            elif cost < next_least:
                second, next_least = pair, cost
            others = without_first(others)
        ones = without_first(ones)

    for pair in (best, second):
        if pair:
            top = span.stop
            for i in range(span.start, span.stop):
                lacks_pair = bool(pair & ~get(work.needs, i))
                # To avoid a branch, every need is written, and one that holds the pair is then overwritten.
                put(work.needs, top, get(work.needs, i))
                top += lacks_pair
            if _pair_up(work, Span(span.stop, top), used | pair):
                _add_pair(work, pair)
                return True
    return False


@inner_kernel
def find_pairing(work: Workspace, span: Span, like: Cells) -> bool:
    """Returns whether it finds a pair for each of these lines, which must be at the top of the stack."""
    lines, cells = span.stop - span.start, empty_set(like)
    for i in range(span.start, span.stop):
        cells |= get(work.needs, i)
    if work.crossing:
        work.budget = _TRIES_ON_CHAINS
    elif lines > _PAIRED_LINES or lines > _LINES_PER_CELL * size(cells):
        return False
    else:
        work.budget = _TRIES_PER_LINE * lines
    return _pair_up(work, span, empty_set(like))
