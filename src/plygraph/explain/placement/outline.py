"""The first levels of a certificate's strategy, on the real board."""

import math
from collections.abc import Callable

from plygraph.explain.placement.certify import check_plan
from plygraph.explain.placement.covers import Covers
from plygraph.explain.placement.endings import Endings
from plygraph.explain.plans import Branch, Plan, in_cases
from plygraph.games.position import Position
from plygraph.games.symmetry import Group
from plygraph.proof.certificate import Claim
from plygraph.proof.checker import Checker
from plygraph.proof.checker_rules import State
from plygraph.proof.strategy import Strategy

_MOST_CASES = 40  # a further level is shown only if there are then no more than this


def _size(plan: Plan) -> int:
    return sum(1 + _size(branch.plan) for branch in plan.branches)


def _open_cases(plan: Plan) -> int:
    return (plan.ending == "open") + sum(_open_cases(branch.plan) for branch in plan.branches)


class Outline:
    """The strategy only picks the holder's moves. What is said of a position is read off the real board."""

    def __init__(self, checker: Checker, group: Group, claim: Claim, watch: Callable[[], None]) -> None:
        self.checker, self.claim, self.endings = checker, claim, Endings(checker, watch)
        self.covers = Covers(self.endings, group)
        cases = checker.certificate.cases
        self._cited = [{step.target for step in case.steps.values() if step.target is not None} for case in cases]

    def write(self) -> Plan:
        root = self.checker.certificate.root

        def levels(count: int) -> Plan:
            state = self.checker.state(self.claim, root, root.ply)
            return self._follow(Strategy(self.checker, self.claim), state, count)

        best = levels(1)
        for count in (2, 3):
            if not _open_cases(best) or _size(best) + 3 * _open_cases(best) > _MOST_CASES:
                break
            if _size(deeper := levels(count)) > _MOST_CASES:
                break
            best = deeper
        self._check(root, best)
        return best

    def _check(self, position: Position, plan: Plan) -> None:
        """Checks each part that is whole. The certificate stands for the rest."""
        game = self.checker.game
        if not _open_cases(plan):
            check_plan(game, position, self.claim, plan)
            return
        position = game.after_all(position, plan.moves)
        for branch in plan.branches:
            for reply in branch.replies:
                self._check(game.after(position, reply), branch.plan)

    def _beyond(self, case: int | None) -> int:
        """Returns how many of the certificate's cases can be reached from this one, itself included."""
        reached, pending = {case} - {None}, [] if case is None else [case]
        while pending:
            new = self._cited[pending.pop()] - reached
            reached |= new
            pending += new
        return len(reached)

    def _follow(self, strategy: Strategy, state: State, levels: int) -> Plan:
        moves = []
        while not (plan := self.covers.simple(strategy.real, state)):
            if self.checker.holder_moves(state):
                moves.append(strategy.choose())
            elif len(viable := self.endings.viable(state)) == 1:
                moves.append(viable[0])
                strategy.observe(viable[0])
            else:
                plan = self._cases(strategy, state, levels) if levels else None
                return (plan or Plan((), "open", rest=self._beyond(strategy.step.target))).after(*moves)
            state = self.checker.play(state, moves[-1])
        return plan.after(*moves)

    def _cases(self, strategy: Strategy, state: State, levels: int) -> Plan:
        branches, hard = self.covers.cover(strategy.real, state, math.inf) or ([], {})
        for reply, mirrored in hard.items():
            onward = strategy.fork()
            onward.observe(reply)
            plan = self._follow(onward, self.checker.play(state, reply), levels - 1)
            branches.append(Branch((reply,), plan, tuple(mirrored.items())))
        return in_cases(branches)
