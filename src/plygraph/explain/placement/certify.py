"""Writes plans out as a certificate, with a step for every single reply, so that the checker can judge them."""

from plygraph.explain.placement.endings import Endings
from plygraph.explain.plans import Plan, Symmetry
from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position, cells_of
from plygraph.proof.certificate import Case, Certificate, Claim, Step
from plygraph.proof.checker import Checker
from plygraph.proof.checker_rules import State
from plygraph.proof.result import check_strategies
from plygraph.support.errors import FailedProofError


class Certifier:
    def __init__(self, game: PlacingRules, root: Position) -> None:
        self.game, self.certificate = game, Certificate(game, root, {}, [], [])
        self.checker = Checker(self.certificate)
        self.endings = Endings(self.checker)

    def add(self, claim: Claim, plan: Plan) -> None:
        root, claims = self.certificate.root, self.certificate.claims
        if plan.ending == "stolen":
            (theirs,) = claims.values()
            pairs = tuple(pair for pair in theirs.pairs if plan.moves[0] not in pair)
            claims[claim] = theirs._replace(answers=plan.moves, pairs=pairs)
        else:
            claims[claim] = self.step(root, self.checker.state(claim, root, root.ply), plan)

    def check(self) -> None:
        check_strategies(self.certificate)

    def _at_once(self, state: State) -> Step:
        return Step(tuple(cells_of(self.endings.winning_moves(state))[:1]), "end")

    def step(self, position: Position, state: State, plan: Plan) -> Step:
        """Returns the holder's moves, up to the opponent's next, which gets a case."""
        moves, answers = list(plan.moves), []
        while moves and self.checker.holder_moves(state):
            answers.append(moves.pop(0))
            position, state = self.game.after(position, answers[-1]), self.checker.play(state, answers[-1])
        if moves or plan.ending in ("cornered", "cases"):
            return Step(tuple(answers), "case", target=self._case(position, state, plan._replace(moves=tuple(moves))))
        if plan.ending in ("harmless", "ahead", "pairing", "potential", "follow-up"):
            return Step(tuple(answers), plan.ending, pairs=plan.pairs)
        if plan.ending == "mirror":
            return Step(tuple(answers), "mirror", symmetry=self.certificate.number_of(plan.mirror))
        return self._at_once(state) if plan.ending == "at-once" else Step(tuple(answers), "end")

    def _case(self, position: Position, state: State, plan: Plan) -> int:
        case, number = Case(state.claim, position, state.ply, False, {}), len(self.certificate.cases)
        self.certificate.cases.append(case)

        def meet(reply: int, onward: Plan) -> Step:
            case.steps[reply] = self.step(self.game.after(position, reply), self.checker.play(state, reply), onward)
            return case.steps[reply]

        if plan.moves or plan.ending == "cornered":
            for reply in cells_of(self.checker.legal(state)):
                forced = plan.moves[:1] == (reply,)
                meet(reply, plan._replace(moves=plan.moves[1:]) if forced else Plan((), "at-once"))
            return number
        for branch in plan.branches:
            for reply in branch.replies:
                step = meet(reply, branch.plan)
                case.steps.update((other, self._mirrored(step, image)) for other, image in branch.mirrored)
        return number

    def _mirrored(self, step: Step, image: Symmetry) -> Step:
        answers = tuple(image[move] for move in step.answers)
        pairs = tuple(tuple(image[move] for move in pair) for pair in step.pairs)
        back = tuple(sorted(range(len(image)), key=image.__getitem__))
        if step.reason == "mirror":
            mirror = self.certificate.symmetries[step.symmetry or 0]
            return step._replace(
                answers=answers, symmetry=self.certificate.number_of(tuple(image[mirror[move]] for move in back))
            )
        if step.target is None:
            return step._replace(answers=answers, pairs=pairs)
        return step._replace(answers=answers, symmetry=self.certificate.number_of(back))


def check_plan(game: PlacingRules, position: Position, claim: Claim, plan: Plan) -> None:
    if outcome := game.outcome(position):  # a reply has ended the game
        if outcome not in (claim.holder, game.goal.full_board if claim.aim == "block" else None):
            raise FailedProofError(f"the argument for {game.name} fails at {game.spell(position)}.")
        return
    certifier = Certifier(game, position)
    certifier.add(claim, plan)
    certifier.check()
