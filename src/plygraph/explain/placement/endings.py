"""Plans that need no cases. They are only proposed here: the checker has the last word."""

import itertools
from collections import Counter
from collections.abc import Callable, Container
from functools import cached_property

import numpy as np

from plygraph.explain.plans import PAIR_COST, POTENTIAL_COST, Plan, Symmetry
from plygraph.games.board_game import PlacingRules
from plygraph.games.boards import Grid, Surface
from plygraph.games.outcomes import opponent
from plygraph.games.position import cells_of, mask_of
from plygraph.proof.certificate import Step
from plygraph.proof.checker import Checker
from plygraph.proof.checker_rules import FlawError, State, last_cells, weights
from plygraph.proof.search import mirrors_for


def awkwardness(game: PlacingRules) -> list[float]:
    """Returns how near each move is to where a picture cuts the board open: a grid's seams or a sphere's rim."""
    board = game.board
    if isinstance(board, Grid) and board.wrap != "none":
        points = np.array(board.points, float)
        nearness = ((points - points.mean(axis=0)) ** 2).sum(axis=1)
    elif isinstance(board, Surface) and board.curvature > 0:
        nearness = board.centres @ board.centres[0]  # the first cell is the rim
    else:
        nearness = np.zeros(len(game.names))
    return list(np.repeat(nearness.round(6), game.moves_per_cell).tolist())


_RUN_POSITIONS = 120  # that one search for a forced run may visit
_QUIET_ANSWERS = 8  # moves that threaten nothing, which are tried before a defence
_PAIRING_TRIES_PER_LINE = 4
_PAIRED_CELLS = 8  # of a long line, among which pairs are tried
_QUIET_PLIES = 3  # a quiet move is tried only so early in a run
_LONGEST_WEIGHED = 16  # lines that need more marks than this are all equally unpromising
_LINE_EFFORT = 10  # what weighing a line costs
_CALL_EFFORT = 40  # what handling a position costs before its first line

Pairs = tuple[tuple[int, ...], ...]


def _pairs_in(cells: int, near: Container[int]) -> list[int]:
    """Returns pairs of these cells, with those of neighbours first, as they are easier to see."""
    return sorted(
        map(mask_of, itertools.combinations(cells_of(cells)[:_PAIRED_CELLS], 2)), key=lambda pair: pair not in near
    )


def peeled(needs: list[int], near: Container[int]) -> tuple[list[int], list[int]]:
    """Returns pairs for the lines that have two cells of their own, again and again; and the lines that are left."""
    pairs: list[int] = []
    while True:
        once = twice = 0
        for need in needs:
            twice |= once & need
            once |= need
        own = {need: _pairs_in(need & ~twice, near)[0] for need in needs if (need & ~twice).bit_count() > 1}
        if not own:
            return pairs, needs
        pairs, needs = [*pairs, *own.values()], [need for need in needs if need not in own]


class Endings:
    """`effort` counts the lines that have been looked at, which measures time the same way on every machine."""

    def __init__(self, checker: Checker, watch: Callable[[], None] = lambda: None) -> None:
        """`watch` is called for every move that is tried, and may raise an error to stop the work."""
        self.checker, self.watch, self.wins = checker, watch, checker.game.goal.line_outcome
        self.tempo = checker.racing and checker.alternating
        self.effort = self._tries = 0
        self._neighbours = {mask_of(pair) for line in checker.game.lines for pair in itertools.pairwise(line)}
        self.awkwardness = awkwardness(checker.game)

    @cached_property
    def _mirrors(self) -> list[Symmetry]:
        return list(map(tuple, mirrors_for(self.checker.game).tolist()))

    def _is_mirror(self, state: State, image: Symmetry) -> bool:
        self.effort += _CALL_EFFORT // 4
        try:
            self.checker.check_mirror(state, image)
        except FlawError:
            return False
        return True

    def _centres(self, state: State) -> list[int]:
        """Returns the moves after which some mirror pairs off the empty cells."""
        empty, found = cells_of(state.empty), []
        for image in self._mirrors:
            odd = [move for move in empty if not (state.empty & ~self.checker.taken_by(move)) >> image[move] & 1]
            found += odd if len(odd) == self.checker.game.moves_per_cell else []
        return [move for move in found if self.checker.legal(state) >> move & 1]

    def play(self, state: State, move: int) -> State:
        self.watch()
        self.effort += _CALL_EFFORT + len(state.mine) + len(state.theirs)
        return self.checker.play(state, move)

    def winning_moves(self, state: State) -> int:
        """Returns the mask of the moves with which the holder wins at once, if it is their move."""
        holder = state.claim.holder
        if state.over or not self.checker.holder_moves(state) or self.wins(holder) != holder:
            return 0
        return sum(last_cells(state.mine)) & self.checker.legal(state)

    def is_won(self, state: State) -> bool:
        return state.winner == state.claim.holder or bool(self.winning_moves(state))

    def viable(self, state: State) -> list[int]:
        """Returns the opponent's moves that don't lose at once."""
        legal, threats = self.checker.legal(state), sum(last_cells(state.mine))
        ending = sum(last_cells(state.mine if self.checker.common else state.theirs))
        if not threats and not ending and legal.bit_count() > 1:
            return cells_of(legal)
        if self.tempo and not ending and threats and state.moves_left > 1:
            return cells_of(threats & legal) if threats.bit_count() == 1 else []
        return [move for move in cells_of(legal) if not self.is_won(self.play(state, move))]

    def by_promise(self, state: State) -> list[int]:
        """Returns the legal moves, those on the most nearly finished lines first; or last, where a line loses."""
        through, legal = Counter[int](), self.checker.legal(state)
        for needs in (state.mine, state.theirs):
            self.effort += _LINE_EFFORT * len(needs)
            for need in (need for need in needs if need & legal):
                for move in cells_of(need & legal):
                    through[move] += 1 << max(_LONGEST_WEIGHED - need.bit_count(), 0)
        mover = self.checker.movers[state.ply]
        sign = 1 if self.wins(mover) == opponent(mover) else -1
        return sorted(cells_of(legal), key=lambda move: (sign * through[move], self.awkwardness[move]))

    def _pair_up(self, needs: list[int], used: int) -> list[int] | None:
        """Gives a pair to the line with the fewest free cells, trying first the pairs that serve most lines."""
        if not needs:
            return []
        self._tries -= 1
        free = min((need & ~used for need in needs), key=int.bit_count)
        if self._tries < 0 or free.bit_count() < 2:
            return None
        near = [need for need in needs if need & free]
        options = _pairs_in(free, self._neighbours)
        self.effort += _CALL_EFFORT + 2 * len(needs) + 3 * len(near) * len(options)
        options.sort(key=lambda pair: sum(-1 if need & pair == pair else bool(need & pair) for need in near))
        for pair in options:
            if (rest := self._pair_up([need for need in needs if need & pair != pair], used | pair)) is not None:
                return [pair, *rest]
        return None

    def _defence(self, state: State) -> Plan | None:
        if last_cells(state.theirs):
            return None
        needs = sorted(set(state.theirs))
        own, crowded = peeled(needs, self._neighbours)
        self._tries = _PAIRING_TRIES_PER_LINE * len(crowded)
        if (found := self._pair_up(crowded, 0)) is not None:
            # One pair may serve several lines, so a search of them all can do with fewer.
            self._tries = 2 * len(needs)
            fewer = self._pair_up(needs, 0) if own else None
            pairs = _as_pairs(min([*own, *found], fewer or [*own, *found], key=len))
            return Plan((), "pairing", PAIR_COST * len(pairs), pairs=pairs)
        self.effort += _LINE_EFFORT * len(needs)
        for aside, rest in (([], state.theirs), (own, [need for need in state.theirs if need in crowded])):
            through, total, one = weights(rest)
            if total + max(through.values(), default=0) < one:
                return Plan((), "potential", POTENTIAL_COST + PAIR_COST * len(aside), pairs=_as_pairs(aside))
        return None

    def _checks(self, state: State, step: Step) -> bool:
        self.effort += _CALL_EFFORT + len(state.theirs) * (1 + len(step.pairs))
        try:
            self.checker.check_step(state, step)
        except FlawError:
            return False
        return True

    def ending(self, state: State) -> Plan | None:
        """Returns why the holder needs no further plan here, if they don't."""
        checker, claim = self.checker, state.claim
        if state.winner == claim.holder:
            return Plan((), "won")
        if state.over:
            return Plan((), "over") if not state.winner and claim.aim == "block" else None
        if claim.aim == "block" and checker.is_harmless(state):
            return Plan((), "harmless")
        if checker.is_ahead(state):
            return Plan((), "ahead")
        if checker.holder_moves(state):
            return None
        if not self.viable(state):
            threats = cells_of(sum(last_cells(state.mine)) & state.empty & checker.legal(state._replace(ply=1)))
            named = len(threats) > 1 and self.wins(claim.holder) == claim.holder
            return Plan((), "cornered", threats=tuple(threats[:2]) if named else ())
        if checker.gravity and self._checks(state, Step((), "follow-up")):
            return Plan((), "follow-up", POTENTIAL_COST)
        for image in self._mirrors:
            if self._is_mirror(state, image):
                return Plan((), "mirror", POTENTIAL_COST, mirror=image)
        return self._defence(state) if self.tempo and claim.aim == "block" else None

    def _forcing(self, state: State, made: int) -> list[int]:
        """Returns the holder's moves that might leave no choice, or nothing to argue."""
        legal = self.checker.legal(state)
        if winning := self.winning_moves(state):
            return cells_of(winning)[:1]
        if not self.tempo:
            return list(dict.fromkeys([*self._centres(state), *self.by_promise(state)[: 4 * _QUIET_ANSWERS]]))
        if blocks := sum(last_cells(state.theirs)) & legal:
            return cells_of(blocks)[:1]
        quiet = self.by_promise(state)[:_QUIET_ANSWERS] if state.claim.aim == "block" and made < _QUIET_PLIES else []
        threatening = [move for need in state.mine if need.bit_count() == 2 for move in cells_of(need & legal)]
        return list(dict.fromkeys([*quiet, *(move for move, _ in Counter(threatening).most_common())]))

    def find(self, start: State) -> Plan | None:
        """Returns the shortest run of forced moves to an ending, and a pairing sooner than a potential."""
        queue: list[tuple[State, tuple[int, ...]]] = [(start, ())]
        best, seen = None, set()
        for state, moves in queue:
            if best and len(moves) > len(best.moves) + 2:
                break
            if found := self.ending(state):
                best = min(best or found.after(*moves), found.after(*moves), key=lambda plan: plan.cost)
                if found.ending != "potential":
                    break
            if state.over or len(queue) > _RUN_POSITIONS:
                continue
            holders = self.checker.holder_moves(state)
            onward = self._forcing(state, len(moves)) if holders else self.viable(state)
            for move in onward if holders or len(onward) == 1 else ():
                after = self.play(state, move)
                if (key := (after.empty, tuple(after.mine))) not in seen:
                    seen.add(key)
                    queue.append((after, (*moves, move)))
        return best

    def holds(self, state: State, plan: Plan) -> bool:
        """Returns whether a plan that was found elsewhere reads true here, word for word."""
        if mask_of(plan.moves) & ~state.empty:
            return False
        for move in plan.moves:
            if state.over or not self.checker.legal(state) >> move & 1:
                return False
            if not self.checker.holder_moves(state) and self.viable(state) != [move]:
                return False
            state = self.play(state, move)
        if plan.ending in ("pairing", "potential", "follow-up"):
            return not state.over and self._checks(state, Step((), plan.ending, pairs=plan.pairs))
        if plan.ending == "mirror":
            waiting = not state.over and not self.checker.holder_moves(state)
            return waiting and self._is_mirror(state, plan.mirror)
        if plan.ending == "cornered":
            waiting = not state.over and not self.checker.holder_moves(state)
            return waiting and not self.viable(state) and all(1 << move in state.mine for move in plan.threats)
        if plan.ending == "harmless":
            return not state.over and self.checker.is_harmless(state)
        return (state.over or plan.ending == "ahead") and self.ending(state) == Plan((), plan.ending)


def _as_pairs(masks: list[int]) -> Pairs:
    return tuple(sorted(tuple(cells_of(pair)) for pair in masks))
