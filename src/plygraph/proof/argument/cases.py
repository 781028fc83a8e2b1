"""An argument as it is shown: numbered cases, each with its position. The text and the figure both read this."""

from dataclasses import dataclass, field
from fractions import Fraction

from plygraph.game.outcomes import opponent
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.game.symmetry import Group, on_moves
from plygraph.proof.argument.plans import Branch, Plan
from plygraph.proof.argument.symmetries import SymmetryNames
from plygraph.proof.certificate import Certificate, Claim
from plygraph.proof.needs import Rules, weights

_OTHERS = 3  # so many replies with one plan are "any other move"


@dataclass(eq=False)
class ShownCase:
    """The first of a half has no replies."""

    label: str
    before: Position  # the replies
    path: tuple[int, ...]  # the moves from the root to there
    plan: Plan
    replies: tuple[int, ...] = ()
    any_other: bool = False
    mirrored: tuple[int, ...] = ()
    by: list[str] = field(default_factory=list)  # the symmetries that carry the reply to those
    kind: str = ""  # such as "corner", if the reply and those are all the cells of one kind
    mirror: str = ""  # the name of its plan's
    cites: str = ""  # the case that ends in the same position, and by what symmetry
    children: list["ShownCase"] = field(default_factory=list)
    # For a potential, after the reply that makes it largest: that reply, each line's weight, and the heaviest cell's.
    weights: tuple[tuple[int, ...], list[Fraction], Fraction] | None = None
    weighed: list[int] = field(default_factory=list)  # and the opponent's lines that are then left

    @property
    def played(self) -> tuple[int, ...]:
        """The moves from the root to its end, by the first of its replies."""
        return (*self.path, *self.replies[:1], *self.plan.moves)

    @property
    def size(self) -> int:
        """The cases beneath it."""
        return sum(1 + child.size for child in self.children)

    def everything(self) -> list["ShownCase"]:
        return [self, *(case for child in self.children for case in child.everything())]


@dataclass(frozen=True)
class Half:
    claim: Claim
    first: ShownCase


@dataclass(frozen=True)
class Argument:
    game: PlacingRules
    root: Position
    value: str | None  # None if neither player wins within `depth`
    halves: list[Half]
    symmetries: list[str]  # sentences that define those with no name
    played: tuple[int, ...] | None = None  # from the start to the root, if that is known
    certificate_cases: int = 0  # of the proof that it outlines, if it is not whole
    certificate: Certificate | None = None  # if it is whole: these very cases, as they were checked


class CaseLabels:
    def __init__(self, game: PlacingRules, group: Group) -> None:
        self.game, self.group, self.rules, self.names = game, group, Rules(game), SymmetryNames(game)
        self._met: dict[tuple[Claim, Position], tuple[str, Position]] = {}
        self._worded: dict[object, str] = {}

    def half(self, claim: Claim, root: Position, plan: Plan, prefix: str) -> Half:
        return Half(claim, self._filled(claim, ShownCase(prefix, root, (), plan)))

    def _weights(self, claim: Claim, case: ShownCase, reply: tuple[int, ...]) -> tuple[list[Fraction], Fraction]:
        end = self.game.after_all(case.before, (*reply, *case.plan.moves))
        needs = self.rules.set_aside(self.rules.state(claim, end, end.ply), case.plan.pairs).theirs
        through, _, one = weights(needs)
        return [Fraction(1, 1 << need.bit_count()) for need in needs], Fraction(max(through.values(), default=0), one)

    def _lines_left(self, claim: Claim, position: Position) -> list[int]:
        """The opponent's live lines, but for those that `depth` leaves no time to complete."""
        needs, own = set(self.rules.state(claim, position, position.ply).theirs), position.marks(claim.holder)
        lines = self.game.ending_lines(opponent(claim.holder))
        return [line for line in lines if not line & own and line & ~position.taken in needs]

    def _filled(self, claim: Claim, case: ShownCase) -> ShownCase:
        if case.plan.ending == "potential":
            replies = [case.replies[i : i + 1] for i in range(len(case.replies) or 1)]
            sums = [(reply, *self._weights(claim, case, reply)) for reply in replies]
            case.weights = max(sums, key=lambda each: sum(each[1]) + each[2])
            heaviest = self.game.after_all(case.before, (*case.weights[0], *case.plan.moves))
            case.weighed = self._lines_left(claim, heaviest)
        if case.plan.mirror:
            case.mirror = self.names.name(case.plan.mirror, once=True)
        if case.plan.ending != "cases":
            return case
        moves = (*case.replies, *case.plan.moves)
        end = self.game.after_all(case.before, moves)
        label, earlier = self._met.setdefault((claim, self.group.canonical(end)), (case.label, end))
        if label != case.label:
            case.cites = f"case {label}"
            if earlier != end:
                image = on_moves(self.game, self.group.elements)[self.group.images(end).index(earlier)]
                case.cites += f", after {self.names.name(tuple(image.tolist()), once=True)}"
            return case
        fixing = on_moves(self.game, self.group.fixing(end))
        branches = sorted(case.plan.branches, key=lambda branch: branch.replies)
        widest = max(branches, key=lambda branch: len(branch.replies))
        other: Branch | None = widest if len(widest.replies) >= _OTHERS or widest.plan.ending == "at-once" else None
        for number, branch in enumerate(sorted(branches, key=lambda b: (b is other, bool(b.plan.branches))), 1):
            label = f"{case.label}{'.' if case.label[-1:].isdigit() else ''}{number}"
            child = ShownCase(label, end, (*case.path, *moves), branch.plan, branch.replies, branch is other)
            child.mirrored = tuple(reply for reply, _ in branch.mirrored)
            child.by = self.names.generating(fixing, branch.replies[0], child.mirrored)
            child.kind = self.names.kind((*branch.replies, *child.mirrored)) if child.mirrored else ""
            case.children.append(self._filled(claim, child))
        if all(child.plan.ending not in ("cases", "open", "potential") and not child.by for child in case.children):
            # Marks that have ceased to matter can make two positions differ, and leave their cases word for word alike.
            wording = tuple((() if child.any_other else child.replies, child.plan) for child in case.children)
            if (label := self._worded.setdefault((claim, wording), case.label)) != case.label:
                case.cites, case.children = f"case {label}", []
                self._met[claim, self.group.canonical(end)] = label, end
        return case
