"""Searches for the plan with the fewest cases.

It is branch and bound, in passes that try more and more of the holder's moves. The compiled search says which of
them hold. Effort is counted and not timed, so the same game always gets the same argument,
unless a time limit comes first.
"""

import contextlib
import itertools
import math
from collections.abc import Collection, Iterator

from plygraph.explain.placement.covers import Covers
from plygraph.explain.placement.endings import Endings
from plygraph.explain.plans import MOVE_COST, Branch, Plan, in_cases
from plygraph.games.position import Position
from plygraph.games.symmetry import Group
from plygraph.proof.certificate import Claim
from plygraph.proof.checker import Checker
from plygraph.proof.checker_rules import State
from plygraph.proof.question import question_of
from plygraph.proof.search import Search
from plygraph.support.errors import OutOfTimeError

_LONGEST = 130  # cases, roughly; a longer argument is not read
_WIDTHS = (1, 2, 3, 6, 1000)  # of the holder's moves that each pass tries
_EFFORT = 16_000_000  # two or three seconds
_ORACLE_NODES = 20_000  # that the compiled search may visit to judge one move
_ORACLE_CALL_EFFORT, _NODE_EFFORT = 600, 10  # what a call of it is charged, and each node
_SLIGHTLY = 1e-6  # costs that differ by less are equal


class Author:
    def __init__(self, search: Search, checker: Checker, group: Group, claim: Claim) -> None:
        self.search, self.checker, self.claim, self.game = search, checker, claim, checker.game
        self.endings = Endings(checker, search.check_deadline)
        self.covers = Covers(self.endings, group)
        self._ask = search.oracle(question_of(self.game, claim), claim.aim == "make")
        self._holding: dict[Position, bool] = {}
        self._best: dict[Position, Plan] = {}
        self._tried: dict[Position, float] = {}  # in this pass, for a plan that costs less than this
        self._width = 0

    def write(self, root: Position, most: float = _LONGEST, excluded: Collection[int] = ()) -> Plan | None:
        """Returns the best plan that was found. `excluded` are first replies that it need not meet."""
        state, best = self.checker.state(self.claim, root, root.ply), None
        with contextlib.suppress(OutOfTimeError):
            for self._width in _WIDTHS:
                self._tried.clear()
                bound = best.cost if best else most
                found = self._split(root, state, bound, excluded) if excluded else self._plan(root, state, bound)
                best = found or best
        return best

    def _holds(self, position: Position, state: State) -> bool:
        if state.over:
            return self.endings.ending(state) is not None
        if position not in self._holding:
            before = self.search.nodes
            self._holding[position] = self._ask(position, _ORACLE_NODES) == (self.claim.aim == "make")
            self.endings.effort += _ORACLE_CALL_EFFORT + _NODE_EFFORT * (self.search.nodes - before)
        return self._holding[position]

    def _answers(self, position: Position, state: State) -> Iterator[tuple[int, Position, State]]:
        """Yields the holder's moves that keep the claim, one of each symmetric kind, the most promising first."""
        moves = self.endings.by_promise(state)
        distinct = self.covers.orbits(position, moves)
        for move in (move for move in moves if move in distinct and self.endings.effort < _EFFORT):
            child = self.game.after(position, move), self.endings.play(state, move)
            if self._holds(*child):
                yield move, *child

    def _plan(self, position: Position, state: State, bound: float) -> Plan | None:
        """Returns the best plan that costs less than the bound. Once the effort is spent, no new one is sought."""
        best = self._best.get(position)
        if self.endings.effort < _EFFORT and self._tried.get(position, -math.inf) < bound:
            best = self.covers.simple(position, state) or self._search(position, state, best, bound)
            self._tried[position] = math.inf if best and best.cost < bound else bound
        if best:
            self._best[position] = best
        return best if best and best.cost < bound - _SLIGHTLY else None

    def _search(self, position: Position, state: State, best: Plan | None, bound: float) -> Plan | None:
        bound = min(bound, best.cost) if best else bound
        if state.over or bound <= 1:
            return best
        if self.checker.holder_moves(state):
            onward = itertools.islice(self._answers(position, state), self._width)
        elif len(viable := self.endings.viable(state)) == 1:
            forced = viable[0], self.game.after(position, viable[0]), self.endings.play(state, viable[0])
            onward = itertools.islice([forced], 1)
        else:
            return self._split(position, state, bound) or best
        for move, child, after in onward:
            if found := self._plan(child, after, bound - MOVE_COST):
                best = found.after(move)
                bound = best.cost
        return best

    def _split(self, position: Position, state: State, bound: float, excluded: Collection[int] = ()) -> Plan | None:
        covered = self.covers.cover(position, state, bound, excluded)
        if covered is None:
            return None
        branches, hard = covered
        for number, (reply, mirrored) in enumerate(hard.items(), 1):
            # Each case that is still to come costs 1, and has at least one of its own.
            spare = bound - in_cases(branches).cost - 1 - 2 * (len(hard) - number)
            plan = self._plan(self.game.after(position, reply), self.endings.play(state, reply), spare)
            if plan is None:
                return None
            branches.append(Branch((reply,), plan, tuple(mirrored.items())))
        plan = in_cases(branches)
        return plan if plan.cost < bound - _SLIGHTLY else None
