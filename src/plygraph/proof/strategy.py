"""Plays a certificate's strategy on the real board.

The holder keeps an imagined game, which is the case that the proof has reached, and is never better for them than
the real one. The opponent's moves are copied into it, and its answers are copied out.
"""

import copy
from collections.abc import Iterable

from plygraph.games.position import Position, cells_of
from plygraph.proof.certificate import Case, Claim, Step
from plygraph.proof.checker import Checker
from plygraph.proof.checker_rules import State, dominators, last_cells, weights
from plygraph.support.errors import VariantError

_COPYING = ("follow-up", "mirror")  # the reasons under which each answer follows from the opponent's move


class Strategy:
    """One game that is played by a claim's strategy.

    Call `choose` for each of the holder's moves, and `observe` for each of the opponent's.
    """

    def __init__(self, checker: Checker, claim: Claim) -> None:
        self.checker, self.certificate = checker, checker.certificate
        self.real: Position = self.certificate.root
        self.state: State = checker.state(claim, self.real, self.real.ply)
        self.source = list(range(len(checker.game.move_names)))  # the real move that each imagined one stands for
        self.pairs: list[tuple[int, ...]] = []  # of real cells, the oldest first
        self.owed: int | None = None  # the real move that answers the last move, if that was in a pair
        self._begin(self.certificate.claims[claim])

    def fork(self) -> "Strategy":
        """Returns a copy that can be played on separately."""
        twin = copy.copy(self)
        twin.source, twin.pairs, twin.planned = list(self.source), list(self.pairs), list(self.planned)
        return twin

    def _begin(self, step: Step) -> None:
        """Makes this the current step, and plans its moves."""
        if step.reason == "alike":
            case, (reply,) = self._enter(step), step.run
            self.state, step = self.checker.play(self.state, reply), case.steps[reply]
        self.step = step
        self.planned = [*step.answers, *step.run]
        self._arrive()

    def _arrive(self) -> None:
        """Takes up the step's pairs and the case that it cites, once its answers have been made."""
        step = self.step
        if self.planned or self.state.over:
            return
        if step.pairs:
            self.pairs += [tuple(self.source[move] for move in pair) for pair in step.pairs]
            self.state = self.checker.set_aside(self.state, step.pairs)
        if step.target is not None:
            self._enter(step)

    def _enter(self, step: Step) -> Case:
        """Moves the imagined game to the case that a step cites, and returns that case."""
        if step.symmetry is not None:
            image = self.certificate.symmetries[step.symmetry]
            self.source = [real for _, real in sorted(zip(image, self.source, strict=True))]
        case = self.checker.cited(step)
        self.state = self.checker.state_of(case)
        return case

    def observe(self, real_move: int) -> None:
        """Takes note of a move of the opponent's."""
        self.real = self.checker.game.after(self.real, real_move)
        if pair := next((pair for pair in self.pairs if real_move in pair), None):
            self.pairs.remove(pair)
            self.owed = sum(pair) - real_move  # the pair's other cell
            return
        if self.state.over:
            return
        move, legal = self.source.index(real_move), self.checker.legal(self.state)
        if not legal >> move & 1:  # it means nothing in the imagined game, where any move will do instead
            move = cells_of(legal)[0]
        if self.step.target is not None:
            self._reply(self.certificate.cases[self.step.target].steps, move)
            return
        if self.step.reason == "follow-up":
            self.planned = [self._follow_up(move)]
        if self.step.reason == "mirror":
            self.planned = [self.certificate.symmetries[self.step.symmetry or 0][move]]
        self.state = self.checker.play(self.state, move)

    def _reply(self, steps: dict[int | None, Step], move: int) -> None:
        """Plays the opponent's move in the current case, and begins the step that answers it."""

        def step_for(reply: int) -> Step | None:
            if reply in steps:
                return steps[reply]
            if None in steps and self.checker.served_by(self.state, steps[None], 1 << reply):
                return steps[None]
            return None

        # A reply with no step is imagined on a cell that dominates it, and the two cells trade places.
        for reply in (move, *cells_of(dominators(self.state, move) & self.checker.legal(self.state))):
            if step := step_for(reply):
                self.source[move], self.source[reply] = self.source[reply], self.source[move]
                self.state = self.checker.play(self.state, reply)
                self._begin(step)
                return

    def _follow_up(self, move: int) -> int:
        """Returns the cell above the move or, if that is not the holder's, the lowest cell of another odd column."""
        lowest = {}  # each column's empty cells, by the lowest of them
        for stack in self.checker.game.stacks:
            if empty := [other for other in stack if self.state.empty >> other & 1]:
                lowest[empty[0]] = empty
        if len(lowest[move]) % 2 == 0:
            return lowest[move][1]
        return next(other for other, empty in lowest.items() if other != move and len(empty) % 2)

    def _imagined_move(self) -> int:
        """Returns the holder's move in the imagined game."""
        state, reason = self.state, self.step.reason
        holder = state.claim.holder
        takes_a_win = reason == "threats" or (reason == "mirror" and self.checker.winners[holder] == holder)
        if takes_a_win and (winning := last_cells(state.mine)):
            return min(winning).bit_length() - 1
        if self.planned:
            return self.planned.pop(0)
        if reason == "potential" and (through := weights(self.checker.least(state.theirs))[0]):
            return max(sorted(through), key=through.__getitem__)
        return cells_of(self.checker.legal(state))[0]

    def choose(self) -> int:
        """Makes the holder's move, and returns it."""
        wanted, self.owed = self.owed, None
        if wanted is None and not self.state.over:
            is_last_answer = len(self.planned) == 1 and self.step.reason not in _COPYING
            move = self._imagined_move()
            wanted, self.state = self.source[move], self.checker.play(self.state, move)
            if is_last_answer:
                self._arrive()
        legal = self.checker.game.legal(self.real)
        # Where the cell is gone, the real game is ahead of the imagined one, and a spare move does no harm.
        move = wanted if wanted in legal else legal[0]
        self.real = self.checker.game.after(self.real, move)
        return move


def move_after(checker: Checker, claim: Claim, moves: Iterable[int]) -> int:
    """Returns the holder's move after these from the root, or raises VariantError if they left the strategy."""
    strategy, game = Strategy(checker, claim), checker.game
    for move in moves:
        if game.mover_at(strategy.real.ply) != claim.holder:
            strategy.observe(move)
        elif (chosen := strategy.choose()) != move:
            raise VariantError(
                f"{claim.holder} left the strategy at {claim.holder}{game.move_names[move]}, "
                f"where it takes {game.move_names[chosen]}."
            )
    return strategy.choose()
