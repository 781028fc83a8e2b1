"""The defender's lemmas: pairs of cells, of which the attacker can be kept to one, and the Erdős–Selfridge sum.

Sound where `work.tempo` is set, with the attacker to move. Each pair that is used is added to `work.pairs`.
"""

from plygraph.proof.kernels.cellsets import Cells, first, get, nothing, only, put, rest, size
from plygraph.proof.kernels.nodes import Node, Span, marked
from plygraph.proof.kernels.workspace import ATTACKER, Workspace
from plygraph.runtime.compiler import inner_kernel

ONE = 1 << 30  # the sum is kept in whole numbers, in which a longer line is rounded up to 1
# A pairing is seldom found beyond these, which were tuned with the styles.
_PAIRED_LINES, _LINES_PER_CELL, _TRIES_PER_LINE = 48, 1.4, 3
PAIRED_POTENTIAL = 9 * ONE // 4


@inner_kernel
def _add_pair(work: Workspace, cells: Cells) -> Cells:
    """The first two of these cells."""
    pair = cells & ~rest(rest(cells))
    put(work.pairs, work.pair_count, pair)
    work.pair_count += 1
    return pair


@inner_kernel
def peel(work: Workspace, span: Span, top: int, like: Cells) -> tuple[Span, Cells]:
    """Pair off each line that has two cells of its own. Copies the other lines to `top`, and gives the paired cells."""
    paired = nothing(like)
    while True:
        once = twice = nothing(like)
        for i in range(span.start, span.stop):
            twice |= once & get(work.needs, i)
            once |= get(work.needs, i)
        kept = top
        for i in range(span.start, span.stop):
            need = get(work.needs, i)
            if rest(need & ~twice):
                paired |= _add_pair(work, need & ~twice)
            else:
                put(work.needs, kept, need)
                kept += 1
        if kept - top == span.stop - span.start:
            return Span(top, kept), paired
        span = Span(top, kept)


@inner_kernel
def simplified(work: Workspace, node: Node) -> Node:
    """A position in which the defender has no lines, without the pairs that change nothing."""
    while True:
        lines, paired = peel(work, Span(node.start, node.middle), node.start, node.ready)
        ready = node.ready & ~paired
        node = Node(node.attacker, node.defender | paired, ready, node.ply, lines.start, lines.stop, lines.stop)
        if not work.exchanges or work.side_to_move[node.ply] != ATTACKER:
            return node
        # Where a line needs two cells and one is on no other line, the attacker may as well force that exchange.
        once = twice = exchange = nothing(paired)
        for i in range(lines.start, lines.stop):
            twice |= once & get(work.needs, i)
            once |= get(work.needs, i)
        seen = shared = nothing(paired)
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
    """The sum of 2^-n over lines that need n cells, in units of ONE."""
    total = 0
    for i in range(span.start, span.stop):
        total += ONE >> min(size(get(work.needs, i)), 30)
    return total


@inner_kernel
def heaviest(work: Workspace, span: Span, cells: Cells) -> int:
    """The most that one cell's lines add to the potential."""
    weight, left = work.degree, cells
    while left:
        weight[first(left)] = 0
        left = rest(left)
    top = 0
    for i in range(span.start, span.stop):
        need = get(work.needs, i)
        share = ONE >> min(size(need), 30)
        while need:
            weight[first(need)] += share
            top = max(top, weight[first(need)])
            need = rest(need)
    return top


@inner_kernel
def _pair_up(work: Workspace, span: Span, used: Cells) -> bool:
    """Give a pair to the line with the fewest unused cells, and go on. The two best pairs are tried."""
    if span.start == span.stop:
        return True
    work.budget -= 1
    free, fewest = used, 1 << 30
    for i in range(span.start, span.stop):
        unused = get(work.needs, i) & ~used
        if size(unused) < fewest:
            free, fewest = unused, size(unused)
    if fewest < 2 or work.budget < 0:
        return False

    # A good pair serves many lines, and takes its cells from few others.
    best = second = nothing(used)
    least = next_least = 1 << 30
    ones = free
    while ones:
        others = rest(ones)
        while others:
            pair, cost = only(used, first(ones)) | only(used, first(others)), 0
            for i in range(span.start, span.stop):
                shared = size(get(work.needs, i) & pair)
                cost += -1 if shared == 2 else shared
            if cost < least:
                best, least, second, next_least = pair, cost, best, least
            elif cost < next_least:
                second, next_least = pair, cost
            others = rest(others)
        ones = rest(ones)

    for pair in (best, second):
        if pair:
            top = span.stop
            for i in range(span.start, span.stop):
                put(work.needs, top, get(work.needs, i))
                top += bool(pair & ~get(work.needs, i))
            if _pair_up(work, Span(span.stop, top), used | pair):
                _add_pair(work, pair)
                return True
    return False


@inner_kernel
def find_pairing(work: Workspace, span: Span, like: Cells) -> bool:
    """Whether each of these lines can be given a pair. They must be at the top of the stack."""
    lines, cells = span.stop - span.start, nothing(like)
    for i in range(span.start, span.stop):
        cells |= get(work.needs, i)
    if lines > _PAIRED_LINES or lines > _LINES_PER_CELL * size(cells):
        return False
    work.budget = _TRIES_PER_LINE * lines
    return _pair_up(work, span, nothing(like))
