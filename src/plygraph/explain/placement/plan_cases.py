"""Turns plans into an argument: it numbers their cases, and cites a position that was met before."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from plygraph.explain import words
from plygraph.explain.cases import Argument, Case, Citation, Equivalents, Half, Markup, Potential, Turn
from plygraph.explain.placement import lemma_words
from plygraph.explain.placement.symmetries import SymmetryNames
from plygraph.explain.plans import Branch, Plan
from plygraph.games import rulebook
from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import opponent
from plygraph.games.permutations import Permutations
from plygraph.games.position import Position
from plygraph.games.symmetry import Group, on_moves
from plygraph.proof.certificate import Claim
from plygraph.proof.checker_rules import Rules, weights
from plygraph.support.phrases import count, listed

_OTHERS = 3  # so many replies with one plan are "any other move"


def setting_of(game: PlacingRules, root: Position) -> str:
    """Returns the words that say where an argument begins, if that is not the start."""
    return "" if root == game.start else f"With {rulebook.marks_in_words(game, root)} on the board"


class PlanCases:
    def __init__(self, game: PlacingRules, root: Position, group: Group, played: Sequence[int] | None = None) -> None:
        """`played` are the moves from the start to the root, if they are known."""
        self.game, self.root, self.group, self.played = game, root, group, played
        self.rules, self.names = Rules(game), SymmetryNames(game)
        self._met: dict[tuple[Claim, Position], tuple[str, Position]] = {}  # by state: its case, and its board there
        self._worded: dict[object, str] = {}  # the label of the first case whose subcases read so

    def argument(self, value: str | None, plans: Mapping[Claim, Plan], whole_size: int = 0) -> Argument:
        """Returns a half for each plan. If they outline a proof, `whole_size` is the number of its cases."""
        game, prefixes = self.game, ["A", "B"] if len(plans) > 1 else [""]
        halves = {claim: self.half(claim, plans[claim], prefix) for claim, prefix in zip(plans, prefixes, strict=True)}
        cases = [case for half in halves.values() for case in half.first.everything()]
        notes, omitted = lemma_words.lemma_notes(game, halves) + words.citation_notes(cases), ""
        if whole_size:
            notes.append(lemma_words.outline_note(whole_size))
            omitted = f"The whole proof has {count(whole_size, 'case')}."
        notes += self.names.definitions() + lemma_words.square_notes(game, cases)
        setting = setting_of(game, self.root)
        return Argument(game, self.root, value, list(halves.values()), setting, notes=notes, omitted=omitted)

    def half(self, claim: Claim, plan: Plan, prefix: str) -> Half:
        """Returns the cases of one plan, whose labels begin with the prefix."""
        first = Case(prefix, self.root)
        self._fill(claim, first, (), plan)
        return Half(claim.holder, first, lemma_words.heading(self.game, claim))

    def _turn(self, position: Position, move: int) -> Turn:
        player, name = self.game.mover_at(position.ply), self.game.move_names[move]
        return Turn(player, name, player + name, self.game.after(position, move))

    def _potential(self, claim: Claim, before: Position, reply: tuple[int, ...], plan: Plan) -> Potential:
        end = self.game.after_all(before, (*reply, *plan.moves))
        needs = self.rules.set_aside(self.rules.state(claim, end, end.ply), plan.pairs).theirs
        through, _, one = weights(needs)
        lines = [Fraction(1, 1 << need.bit_count()) for need in needs]
        return Potential(reply, lines, Fraction(max(through.values(), default=0), one))

    def _lines_left(self, claim: Claim, position: Position) -> list[int]:
        """Returns the opponent's live lines, but for those that `depth` leaves no time to complete."""
        needs, own = set(self.rules.state(claim, position, position.ply).theirs), position.marks(claim.holder)
        lines = self.game.ending_lines(opponent(claim.holder))
        return [line for line in lines if not line & own and line & ~position.taken in needs]

    def _markup(self, claim: Claim, before: Position, replies: tuple[int, ...], plan: Plan) -> Markup:
        worst, weighed, mirroring = None, [], ""
        if plan.ending == "potential":
            choices: list[tuple[int, ...]] = [(reply,) for reply in replies] or [()]
            potentials = [self._potential(claim, before, reply, plan) for reply in choices]
            worst = max(potentials, key=lambda potential: potential.total)
            weighed = self._lines_left(claim, self.game.after_all(before, (*worst.reply, *plan.moves)))
        if plan.mirror:
            mirroring = lemma_words.mirroring(self.game, claim.holder, plan, self.names.name(plan.mirror, once=True))
        return Markup(before, replies, plan, worst, weighed, mirroring)

    def _typed_position(self, case: Case) -> str:
        """Returns what `explain` takes, to open the position at the end of a case."""
        if self.played is None:
            return self.game.spell(case.end)
        return " ".join([*self.game.written(self.played, self.game.start.ply).split(), *case.moves])

    def _fill(self, claim: Claim, case: Case, replies: tuple[int, ...], plan: Plan) -> None:
        """Gives a case its line, and then its reason, its citation or its subcases."""
        for move in plan.moves:
            case.line.append(self._turn(case.end, move))
        case.markup = self._markup(claim, case.before, replies, plan)
        if plan.ending == "open":
            case.reason = lemma_words.left_open(plan, self._typed_position(case))
        elif plan.ending != "cases":
            case.reason = lemma_words.reason(self.game, claim, case.markup)
        else:
            case.citation = self._citation(claim, case)
            if case.citation is None:
                self._split(claim, case, plan)

    def _citation(self, claim: Claim, case: Case) -> Citation | None:
        """Returns the earlier case that ends in the same state. If there is none, later cases may cite this one."""
        end = case.end
        label, earlier = self._met.setdefault((claim, self.group.canonical(end)), (case.label, end))
        if label == case.label:
            return None
        if earlier == end:
            return Citation(label)
        image = on_moves(self.game, self.group.elements)[self.group.images(end).index(earlier)]
        return Citation(label, self.names.name(tuple(image.tolist()), once=True))

    def _reply(self, position: Position, branch: Branch, fixing: Permutations) -> Turn:
        """Returns a branch's first reply. `fixing` are the symmetries of the position."""
        turn, mirrored = self._turn(position, branch.replies[0]), [reply for reply, _ in branch.mirrored]
        if not mirrored:
            return turn
        symmetries = self.names.generating(fixing, branch.replies[0], mirrored)
        names = tuple(self.game.move_names[reply] for reply in mirrored)
        kind = self.names.kind((*branch.replies, *mirrored))
        return turn._replace(equivalents=(Equivalents(names, f"by {listed(symmetries)}", kind),))

    def _split(self, claim: Claim, case: Case, plan: Plan) -> None:
        """Adds a subcase for each branch: the simple ones first, and "any other move" last."""
        fixing = on_moves(self.game, self.group.fixing(case.end))
        branches = sorted(plan.branches, key=lambda branch: branch.replies)
        widest = max(branches, key=lambda branch: len(branch.replies))
        other = widest if len(widest.replies) >= _OTHERS or widest.plan.ending == "at-once" else None
        branches.sort(key=lambda branch: (branch is other, bool(branch.plan.branches)))
        for branch in branches:
            child = case.next_child(self._reply(case.end, branch, fixing))
            child.other_replies = tuple(self.game.move_names[reply] for reply in branch.replies[1:])
            child.is_any_other = branch is other
            self._fill(claim, child, branch.replies, branch.plan)
        if any(branch.mirrored or branch.plan.ending in ("cases", "open", "potential") for branch in branches):
            return
        # Marks that have ceased to matter can make two positions differ, and leave their cases word for word alike.
        wording = tuple((() if branch is other else branch.replies, branch.plan) for branch in branches)
        label = self._worded.setdefault((claim, wording), case.label)
        if label != case.label:
            case.citation, case.children = Citation(label), []
            self._met[claim, self.group.canonical(case.end)] = label, case.end
