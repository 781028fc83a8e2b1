"""Groups the opponent's replies in one position into as few cases as it can."""

from collections.abc import Collection
from functools import partial

from plygraph.explain.placement.endings import Endings
from plygraph.explain.plans import Branch, Plan, Symmetry
from plygraph.games.boards import Grid
from plygraph.games.position import Position, cells_of
from plygraph.games.symmetry import Group, on_moves
from plygraph.proof.checker_rules import State

_ORBITS_EFFORT, _SYMMETRY_EFFORT = 1000, 5  # what finding a position's orbits is charged, and each symmetry
_FEW_REPLIES = 16  # among so few, the plan for every reply is tried on all the others

# For the best move to draw of each class: the others, and what carries it to them.
Orbits = dict[int, dict[int, Symmetry]]


class Covers:
    def __init__(self, endings: Endings, group: Group) -> None:
        self.endings, self.group, self.game = endings, group, endings.checker.game
        self._simple: dict[Position, Plan | None] = {}

    def simple(self, position: Position, state: State) -> Plan | None:
        """Returns a plan without cases, if one is found."""
        if position not in self._simple:
            self._simple[position] = self.endings.find(state)
        return self._simple[position]

    def orbits(self, position: Position, moves: Collection[int]) -> Orbits:
        fixing = on_moves(self.game, self.group.fixing(position)) if self.group.order > 1 else None
        self.endings.effort += _ORBITS_EFFORT + _SYMMETRY_EFFORT * self.group.order
        orbits: Orbits = {}
        left = set(moves)
        for move in sorted(moves, key=lambda move: (self.endings.awkwardness[move], move)):
            if move in left:
                images = {} if fixing is None else {image: row for row, image in enumerate(fixing[:, move].tolist())}
                others = sorted(left.intersection(images) - {move})
                orbits[move] = {other: tuple(fixing[images[other]].tolist()) for other in others if fixing is not None}
                left -= {move, *others}
        return orbits

    def cover(
        self, position: Position, state: State, most: float, excluded: Collection[int] = ()
    ) -> tuple[list[Branch], Orbits] | None:
        """Returns the cases with simple plans and the classes of replies with none, or None if they cost too much."""
        endings, viable = self.endings, set(self.endings.viable(state)).difference(excluded)
        replies = [reply for reply in reversed(endings.by_promise(state)) if reply in viable]
        children, orbits = {reply: endings.play(state, reply) for reply in replies}, self.orbits(position, replies)
        least = {other: reply for reply, others in orbits.items() for other in (reply, *others)}
        serves: dict[Plan, set[int]] = {}

        def note(plan: Plan | None) -> bool:
            if plan and plan not in serves:
                serves[plan] = {reply for reply in replies if endings.holds(children[reply], plan)}
            return plan is not None

        if endings.tempo:  # what would follow a pass
            note(endings.find(state._replace(ply=state.ply + 1)))
        hard: Orbits = {}
        for reply in replies:
            served = any(reply in some for some in serves.values())
            if least[reply] not in hard and (len(replies) <= _FEW_REPLIES or not served):
                if note(self.simple(self.game.after(position, reply), children[reply])) or served:
                    continue
                if not note(self.simple(self.game.after(position, least[reply]), children[least[reply]])):
                    hard[least[reply]] = orbits[least[reply]]
                if 2 * len(hard) >= most:
                    return None
        # A reply whose own search failed may yet be served by a plan that was found for another.
        hard = {reply: others for reply, others in hard.items() if not any(reply in some for some in serves.values())}
        branches = _fewest({reply for reply in replies if least[reply] not in hard}, serves, orbits)
        if isinstance(self.game.board, Grid) and len(self.game.board.sides) > 2:
            branches = _with_whole_classes(branches, orbits)
        if losing := sorted(set(cells_of(endings.checker.legal(state))) - viable - set(excluded)):
            branches.append(Branch(tuple(losing), Plan((), "at-once")))
        return branches, hard


def _worth(left: set[int], branch: Branch) -> tuple[float, bool]:
    taken = len(left.intersection(branch.replies)) + len(branch.mirrored)
    return taken / (1 + branch.plan.cost / 2), bool(branch.mirrored)


def _fewest(left: set[int], serves: dict[Plan, set[int]], orbits: Orbits) -> list[Branch]:
    """Returns a greedy cover: each time the case that takes most replies, by symmetry if that takes as many."""
    branches = []
    while left:
        options = []
        for plan, served in serves.items():
            for reply in sorted(served.intersection(orbits)):
                if mirrored := tuple((other, image) for other, image in orbits[reply].items() if other in left):
                    options.append(Branch((reply,), plan, mirrored))
            options.append(Branch(tuple(sorted(served & left)), plan))

        branches.append(max(options, key=partial(_worth, left)))
        left -= {*branches[-1].replies, *dict(branches[-1].mirrored)}
    # A reply that stands for its class is in no other case.
    standing = {branch.replies[0] for branch in branches if branch.mirrored}
    kept = (b if b.mirrored else b._replace(replies=tuple(sorted(set(b.replies) - standing))) for b in branches)
    return [branch for branch in kept if branch.replies]


def _with_whole_classes(branches: list[Branch], orbits: Orbits) -> list[Branch]:
    """Gives each case that goes by symmetry all of its class, so that in a cube it can speak of any corner."""
    whole = [b._replace(mirrored=tuple(orbits[b.replies[0]].items())) for b in branches if b.mirrored]
    taken = {reply for branch in whole for reply, _ in branch.mirrored}
    rest = (b._replace(replies=tuple(sorted(set(b.replies) - taken))) for b in branches if not b.mirrored)
    return [*whole, *(branch for branch in rest if branch.replies)]
