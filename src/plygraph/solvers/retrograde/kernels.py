"""The compiled passes over the slots. Each takes some rows of one phase.

`plies` is 0 for a slot that play has not reached, and otherwise one more than its distance from the start. `scores` is
0 until a state is decided. It is then n + 1 if the mover wins in n moves, and -(n + 1) for a loss in n.
Both have 16 bits, and `Solution` refuses a game whose play is too long for that.

Threads share these arrays without locks. That is sound because within a pass every write to a slot writes the same
number, and that number is one which no test of the same pass depends on.
"""

from plygraph.solvers.retrograde.hands import Slots
from plygraph.support.arrays import Array
from plygraph.support.compiler import inlined_kernel, lean_kernel

# A move takes a mark from one cell to another, and `costs.plan` refuses a board of more than 64. So a position has
# fewer moves than this, and its degree fits in 16 bits. It is a power of two, as it is also the size of `seen`.
SCRATCH = 64 * 64
_HASH_FACTOR, _HASH_SHIFT = 40503, 12  # Fibonacci hashing: the factor is 2^16 over the golden ratio
STATES, POSITIONS, EDGES, ENDINGS, FINAL_POSITIONS = 0, 1, 2, 3, 5  # the last two: won by the mover, then lost
TALLIES = 7


@inlined_kernel
def _slot(game: Slots, phase: int, x: int, o: int) -> int:
    row, o = game.row_of[x], game.image[game.turn[x], o]
    least = o
    for keeper in range(game.first_keeper[row], game.first_keeper[row + 1]):
        least = min(least, game.image[game.keepers[keeper], o])
    return int(game.origin[phase] + row * game.width[phase] + least)


@inlined_kernel
def _next_phase(game: Slots, phase: int) -> int:
    return phase + 1 if phase + 1 < len(game.width) else phase - 1


@inlined_kernel
def _children(game: Slots, phase: int, x: int, o: int, slots: Array, steps: Array) -> int:
    """Lists the slot after each legal move, and that move's place in `forwards`. Returns how many there are."""
    own, other = (o, x) if phase % 2 else (x, o)
    if game.has_line[1 - phase % 2, other]:
        return 0
    closed, after, found = game.cells[other] if phase else game.banned, _next_phase(game, phase), 0
    for step in range(game.forwards.first[own], game.forwards.first[own + 1]):
        if not game.forwards.needs[step] & closed:
            hand = game.forwards.hand[step]
            slots[found] = _slot(game, after, x, hand) if phase % 2 else _slot(game, after, hand, o)
            steps[found] = step
            found += 1
    return found


@inlined_kernel
def _merged(slots: Array, steps: Array, times: Array, moves: int, seen: Array, stamp: int) -> int:
    """Keeps the first move to each slot, and counts them. `seen` saves most of the comparisons."""
    kept = 0
    for move in range(moves):
        slot, same = slots[move], kept
        bucket = slot * _HASH_FACTOR >> _HASH_SHIFT & SCRATCH - 1
        if seen[bucket] == stamp:
            same = 0
            while same < kept and slots[same] != slot:
                same += 1
        seen[bucket] = stamp
        if same < kept:
            times[same] += 1
        else:
            slots[kept], steps[kept], times[kept] = slot, steps[move], 1
            kept += 1
    return kept


@inlined_kernel
def _positions(game: Slots, row: int, o: int) -> int:
    """Returns the number of positions in the state's class."""
    fixing = 1
    for keeper in range(game.first_keeper[row], game.first_keeper[row + 1]):
        fixing += game.image[game.keepers[keeper], o] == o
    return len(game.image) // fixing


@lean_kernel
def expand(
    game: Slots,
    phase: int,
    first: int,
    stop: int,
    level: int,
    is_last: bool,
    plies: Array,
    scores: Array,
    degrees: Array,
    scratch: Array,
    tally: Array,
) -> None:
    """Counts the states whose `plies` is `level`, scores their endings, and reaches the children of the rest."""
    slots, steps, times, seen = scratch[0], scratch[1], scratch[2], scratch[3]
    for row in range(first, stop):
        x, origin = game.least[row], game.origin[phase] + row * game.width[phase]
        for o in range(game.first_o[phase], game.first_o[phase] + game.width[phase]):
            if plies[origin + o] != level:
                continue
            moves, positions = _children(game, phase, x, o, slots, steps), _positions(game, row, o)
            tally[STATES] += 1
            tally[POSITIONS] += positions
            if not moves:
                lost = game.line_wins or not game.has_line[1 - phase % 2, x if phase % 2 else o]
                scores[origin + o] = -1 if lost else 1
                tally[ENDINGS + lost] += 1
                tally[FINAL_POSITIONS + lost] += positions
            elif not is_last:
                edges = _merged(slots, steps, times, moves, seen, origin + o)
                degrees[origin + o] = edges
                tally[EDGES] += edges
                for edge in range(edges):
                    if not plies[slots[edge]]:
                        plies[slots[edge]] = level + 1


@inlined_kernel
def _is_lost(game: Slots, phase: int, x: int, o: int, level: int, scores: Array) -> bool:
    """Says whether every move hands the opponent a win that is already known."""
    own, other = (o, x) if phase % 2 else (x, o)
    closed, after = game.cells[other] if phase else game.banned, _next_phase(game, phase)
    for step in range(game.forwards.first[own], game.forwards.first[own + 1]):
        if not game.forwards.needs[step] & closed:
            hand = game.forwards.hand[step]
            score = scores[_slot(game, after, x, hand) if phase % 2 else _slot(game, after, hand, o)]
            if score <= 0 or score > level:
                return False
    return True


@lean_kernel
def spread(
    game: Slots,
    phase: int,
    first: int,
    stop: int,
    level: int,
    plies: Array,
    scores: Array,
    doubtful: Array,
    found: Array,
) -> None:
    """Counts the states whose score is `level`, and those where it is -`level`.

    A parent of a lost state is won. A parent of a won state may be lost, and is flagged for `confirm`.
    """
    last = len(game.width) - 1
    # If `depth` stops play before the last phase, that has no slots, and no slide leads out of it.
    last_start = game.origin[last] + game.rows[last, 0] * game.width[last] + game.first_o[last]
    first_after_a_slide = last - 1 if last_start < len(scores) else last
    for row in range(first, stop):
        x, origin = game.least[row], game.origin[phase] + row * game.width[phase]
        own = scores[origin + game.first_o[phase] :][: game.width[phase]]
        for i in range(len(own)):
            if abs(own[i]) != level:
                continue
            score, o = own[i], game.first_o[phase] + i
            found[int(score < 0)] += 1
            moved, other = (x, o) if phase % 2 else (o, x)
            for step in range(game.backwards.first[moved], game.backwards.first[moved + 1] if phase else 0):
                hand, needs = game.backwards.hand[step], game.backwards.needs[step]
                # A step back that needs no cell takes a placement back; any other is a slide.
                if needs & game.cells[other] or (phase < first_after_a_slide if needs else phase == last):
                    continue
                if phase == 1 and game.cells[x] & game.banned:
                    continue
                before = last if needs and phase < last else phase - 1
                old_x, old_o = (hand, o) if phase % 2 else (x, hand)
                parent = _slot(game, before, old_x, old_o)
                if score > 0:
                    doubtful[parent] = True
                elif not scores[parent] and plies[parent]:
                    scores[parent] = level + 1


@lean_kernel
def confirm(
    game: Slots, phase: int, first: int, stop: int, level: int, plies: Array, scores: Array, doubtful: Array
) -> None:
    """Scores the flagged states that are lost. Taking them in order keeps their children close in memory."""
    for row in range(first, stop):
        x, start = game.least[row], game.origin[phase] + row * game.width[phase] + game.first_o[phase]
        flags = doubtful[start : start + game.width[phase]]
        for i in range(len(flags)):
            if flags[i]:
                flags[i], is_open = False, not scores[start + i] and plies[start + i]
                if is_open and _is_lost(game, phase, x, game.first_o[phase] + i, level, scores):
                    scores[start + i] = -level - 1


@inlined_kernel
def _place_of(game: Slots, starts: Array, slot: int) -> tuple[int, int, int]:
    """Returns a slot's phase, its row and O's hand."""
    phase = 0
    while starts[phase + 1] <= slot:
        phase += 1
    row, o = divmod(slot - starts[phase], game.width[phase])
    return phase, game.rows[phase, 0] + row, game.first_o[phase] + o


@lean_kernel
def slot_of(game: Slots, phase: int, x: int, o: int) -> int:
    return _slot(game, phase, x, o)


@lean_kernel
def describe(game: Slots, starts: Array, slots: Array, out: Array) -> None:
    """Fills `out` with each slot's hand of X, its hand of O, and the number of positions in its class."""
    for i in range(len(slots)):
        _, row, o = _place_of(game, starts, slots[i])
        out[0, i], out[1, i], out[2, i] = game.least[row], o, _positions(game, row, o)


@lean_kernel
def list_edges(game: Slots, starts: Array, sources: Array, seen: Array, out: Array) -> None:
    """Lists the edges out of these slots: the target's slot, the move's place in `forwards`, and the multiplicity.

    `out` has room for SCRATCH more.
    """
    edges = 0
    for source in sources:
        phase, row, o = _place_of(game, starts, source)
        slots, steps, times = out[0, edges:], out[1, edges:], out[2, edges:]
        edges += _merged(slots, steps, times, _children(game, phase, game.least[row], o, slots, steps), seen, source)
