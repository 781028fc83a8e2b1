"""Finds who wins a position, and how soon, by asking the search the right questions."""

import contextlib
import hashlib
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from plygraph.games.board_game import PlacingRules
from plygraph.games.crossing import is_never_drawn, lines_cross
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.position import Position
from plygraph.proof.assembly import Assembly
from plygraph.proof.certificate import Certificate, Claim
from plygraph.proof.checker import Checker
from plygraph.proof.conclusion import Conclusion, claim_to_play, conclude, horizon, line_plies
from plygraph.proof.question import Question, lemmas_for
from plygraph.proof.result import Proved, check_strategies
from plygraph.proof.search import Search, Task
from plygraph.proof.strategy import Strategy
from plygraph.support.errors import FailedProofError, OutOfTimeError, TooLargeError, VariantError
from plygraph.support.fingerprint import fingerprint
from plygraph.support.machine import clock
from plygraph.support.progress import Progress

_SAVE_SECONDS = 60  # between saves of the progress
_MANY_LINES = 600  # a game with more is first searched for a short win,
_SCOUTED_MOVES, _SCOUTING_NODES = 8, 100_000  # of up to this many of the winner's moves, within this many visits
LEAST_CHECK_SECONDS = 2  # that a check gets, even past a time limit
_CHECK_SECONDS, _CHECK_SHARE = 20, 5  # a check may take the first, or the second times as long as the search
_MOVE_SECONDS = 1  # past a time limit, for reading a move out of a search that has ended


def can_steal(game: PlacingRules, position: Position) -> bool:
    """Tells whether strategy stealing applies: the board is empty and the players alike, so the second can't win.

    It is of no use in a game that is never drawn, where it would give no strategy for the win.
    """
    lemmas = lemmas_for(game, Question("X", game.playable.bit_count() if horizon(game) is None else 0))
    alike = game.ending_lines("X") == game.ending_lines("O") and game.goal.full_board == "draw"
    return lemmas.exchanges and alike and not position.ply and not game.banned and not is_never_drawn(game)


class Prover:
    """Works on one game from one position, its root. What it has shown stays in `claims` if it is stopped.

    For the value of one position, call `prove` in proving.py, which takes these steps in order.
    """

    def __init__(
        self, game: PlacingRules, root: Position, threads: int | None = None, max_memory: str | int | None = None
    ) -> None:
        if (cut := horizon(game)) is not None and root.ply > cut:
            raise VariantError(f"those moves go past 'depth: {game.depth}'. Give fewer, or remove 'depth'.")
        self.game, self.root, self.cells = game, root, game.playable.bit_count()
        self.search = Search(game, root, threads, max_memory)
        self.claims: dict[Position, list[Claim]] = {}
        self.move: int | None = None  # that keeps the root's value
        self.seconds = 0.0
        self._allowed = 0.0  # the time limits of the searches so far
        self._passed: dict[Position, Conclusion] = {}  # by the checker
        self._assembly = Assembly(self.search, root)
        self._progress = Progress("", "")
        self._progress_folder: Path | None = None
        self._progress_name = ""
        self._saved = clock.now()

    def conclusion(self, position: Position | None = None) -> Conclusion:
        position = self.root if position is None else position
        return conclude(self.game, position, self.claims.get(position, []))

    @contextlib.contextmanager
    def working(self, seconds: float | None) -> Iterator[None]:
        """Shows progress, and has the search raise OutOfTimeError once the seconds have passed."""
        began = clock.now()
        self._allowed = max(self._allowed, math.inf if seconds is None else seconds)
        self.search.deadline = math.inf if seconds is None else began + seconds
        self.search.watch, self._progress = self._watch, Progress(self.game.name, "positions settled")
        try:
            yield
        except BaseException:
            self.save_progress()
            raise
        finally:
            self._progress.close()
            self.search.deadline = math.inf
            self.seconds += clock.now() - began

    def keep_progress_in(self, folder: Path, name: str = "search") -> int:
        """Takes up what searches of this very problem left in the folder, and leaves this one's there if it stops.

        Returns how many positions were taken up.
        """
        self._progress_folder, self._progress_name = folder, name
        if not (kept := set(folder.glob("[!.]*"))):
            return 0
        for stale in kept - set(folder.glob(f"{self._stamp}-*")):
            stale.unlink(missing_ok=True)
        self._assembly.restore(folder / f"{self._stamp}-{name}.cases")
        return sum(self.search.table.restore(path) for path in sorted(folder.glob(f"{self._stamp}-*.npz")))

    @cached_property
    def _stamp(self) -> str:
        """A hash of the problem and the code. Reading all that code takes as long as a small proof."""
        problem = repr((self.game.digest, self.root, fingerprint(__name__)))
        return hashlib.sha256(problem.encode()).hexdigest()[:16]

    def save_progress(self) -> None:
        if self._progress_folder:
            stem = f"{self._stamp}-{self._progress_name}"
            self.search.table.save(self._progress_folder / f"{stem}.npz")
            self._assembly.save(self._progress_folder / f"{stem}.cases")
            self._saved = clock.now()

    def _watch(self, tasks: Sequence[Task]) -> None:
        self._progress.reach(self.search.settled, _cases_settled(tasks[0]))
        if clock.now() > self._saved + _SAVE_SECONDS:
            self.save_progress()

    def _claim(self, question: Question, answer: bool) -> Claim:
        last_ply = None if question.last_ply >= self.cells else question.last_ply
        return Claim(question.attacker, "make", last_ply) if answer else Claim(question.defender, "block", last_ply)

    def open_questions(self, position: Position) -> list[Question]:
        """Returns the questions that must still be answered to settle a position, the mover's first."""
        known, cut = self.conclusion(position), horizon(self.game)
        mover = self.game.mover_at(position.ply)
        attackers = [mover] if can_steal(self.game, position) else [mover, opponent(mover)]
        unknown = dict(zip(PLAYERS, (known.x_wins is None, known.o_wins is None), strict=True))
        # A player who wins a full board wins just when the other does not.
        by_default = self.game.goal.full_board if cut is None else None
        last_ply = self.cells if cut is None else cut
        return [Question(player, last_ply) for player in attackers if unknown[player] and player != by_default]

    def glance(self, position: Position) -> None:
        """Notes what the lemmas show without a search."""
        if can_steal(self.game, position):
            return
        for question in self.open_questions(position):
            answer = self.search.answer_without_search(position, question)
            if answer is not None:
                self.claims.setdefault(position, []).append(self._claim(question, answer))

    def _scout(self, position: Position) -> None:
        """Looks briefly for a short win. A limit on length rules out most lines, and so is far quicker to search."""
        for question in self.open_questions(position)[:1]:
            last_node = self.search.nodes + _SCOUTING_NODES
            for ply in line_plies(self.game, position, question.attacker)[:_SCOUTED_MOVES]:
                self.search.check_deadline()
                shorter = Question(question.attacker, ply)
                visits = min(last_node - self.search.nodes, _SCOUTING_NODES // 2)
                answer = self.search.oracle(shorter, True)(position, visits)
                if answer:
                    self.claims[position].append(self._claim(shorter, answer))
                if answer is not False:
                    return

    def find_value(self, position: Position | None = None) -> Conclusion:
        position = self.root if position is None else position
        claims = self.claims.setdefault(position, [])
        if len(self.game.lines) > _MANY_LINES and not lines_cross(self.game):
            self._scout(position)
        while questions := self.open_questions(position):
            question, answer = self.search.first_answer(position, questions)
            claims.append(self._claim(question, answer))
            if not answer and can_steal(self.game, position):
                claims.append(Claim(question.attacker, "block", None))
        return self.conclusion(position)

    def find_length(self, position: Position | None = None, last_ply: float = math.inf) -> Conclusion:
        """Finds the length of a win, by allowing the winner one more move at a time, up to `last_ply`."""
        position = self.root if position is None else position
        known = self.find_value(position)
        claims, winner = self.claims[position], known.value or "draw"
        for ply in line_plies(self.game, position, winner):
            if known.plies_to_end is not None or ply > last_ply:
                break
            if self._claim(Question(winner, ply), False) not in claims:
                claims.append(self._claim(*self.search.first_answer(position, [Question(winner, ply)])))
                known = self.conclusion(position)
        return known

    def settle(self, seconds: float | None, shortest: bool = False) -> bool:
        """Finds the root's value, perhaps its length, and a move. Returns whether that was done in time."""
        in_time = False
        with contextlib.suppress(OutOfTimeError), self.working(seconds):
            if shortest:
                self.find_length()
            else:
                self.find_value()
            in_time = True
        with contextlib.suppress(OutOfTimeError), self.working(None if seconds is None else _MOVE_SECONDS):
            self.move = self._first_move()
        return in_time

    def _needed_claims(self, position: Position) -> list[Claim]:
        """Returns each player's best strategy and, where the length is known, the loser's way of holding out."""
        claims, known = self.claims.get(position, []), self.conclusion(position)
        if not known.settled:
            return claims
        needed = [claim for player in PLAYERS if (claim := claim_to_play(self.game, position, claims, player))]
        if known.value in PLAYERS and known.plies_to_end:
            delays = [claim for claim in claims if claim.holder != known.value and claim.aim == "block"]
            needed += sorted(delays, key=lambda claim: claim.last_ply or self.cells)[-1:]
        return needed

    def _begin(self, assembly: Assembly, claim: Claim) -> None:
        if claim == Claim(self.game.mover_at(0), "block", None) and can_steal(self.game, assembly.root):
            assembly.steal(claim, claim._replace(holder=opponent(claim.holder)))
        assembly.begin(claim)

    def _first_move(self) -> int | None:
        """Returns the move that the strategy of the player to move begins with, if that player has one."""
        claims = self.claims.get(self.root, [])
        claim = claim_to_play(self.game, self.root, claims, self.game.mover_at(self.root.ply))
        if claim is None or not self.game.legal(self.root):
            return None
        self._begin(self._assembly, claim)
        return Strategy(Checker(self._assembly.certificate), claim).choose()

    def _certificate(self, position: Position) -> Certificate:
        """Returns a certificate of all that is known of a position."""
        assembly = self._assembly if position == self.root else Assembly(self.search, position)

        def watch() -> None:
            done = f"writing the proof: {assembly.finished:,} of {len(assembly.certificate.cases):,} cases so far"
            self._progress.reach(self.search.settled, done)
            self.search.check_memory()

        for claim in self._needed_claims(position):
            self._begin(assembly, claim)
        if position == self.root:
            self.move = self._first_move()
        return assembly.finish(watch)

    def written_down(self, seconds: float | None = None) -> Proved:
        """Returns the whole proof of a root that has been settled."""
        with self.working(seconds):
            certificate = self._certificate(self.root)
        return Proved(certificate, self.summary(stored=True))

    def check(self) -> bool:
        """Writes down and checks what the search has found, if that is quick enough. Returns whether it was.

        It may run past a time limit by as long again as the search took.
        Raises FailedProofError if the search was wrong.
        """
        searched, least = self.seconds, max(self.seconds, LEAST_CHECK_SECONDS)
        seconds = min(max(_CHECK_SECONDS, _CHECK_SHARE * searched), self._allowed - searched)
        with contextlib.suppress(OutOfTimeError, TooLargeError), self.working(max(seconds, least)):
            for position in self._unchecked():
                certificate = self._certificate(position)
                check_strategies(certificate, self.search.check_deadline, self.search.threads)
                self._passed[position] = conclude(self.game, position, certificate.claims)
                if self._passed[position] != self.conclusion(position):
                    raise FailedProofError(f"the proof of {self.game.name} does not show what the search found.")
        self.seconds = searched
        return not self._unchecked()

    def _unchecked(self) -> list[Position]:
        searched = (position for position, claims in self.claims.items() if claims)
        return [position for position in searched if self._passed.get(position) != self.conclusion(position)]

    def summary(self, stored: bool = False) -> dict[str, Any]:
        """Returns what is known of the root. `choices` are given only for a proof that is to be `stored`."""
        known = self.conclusion()
        return {
            "name": self.game.name,
            "board": self.game.spell(self.root),
            "x_wins": known.x_wins,
            "o_wins": known.o_wins,
            "value": known.value,
            "move": None if self.move is None else self.game.move_names[self.move],
            "plies_to_end": known.plies_to_end,
            "checked": any(fact is not None for fact in known) and self.root not in self._unchecked(),
            "choices": self._assembly.choices if stored else None,
            "nodes": self.search.nodes,
            "seconds": round(self.seconds, 3),
        }


def _cases_settled(task: Task) -> str:
    """Says how many first moves are settled, and replies to the one in hand, of those that no lemma rules out."""
    work, parts = task.work, []
    for ply, noun in ((work["ply"], "moves"), (work["ply"] + 1, "replies")):
        count = work["child_count"][ply]
        settled = (work["child_mine"][ply, :count] == 0) | (work["child_theirs"][ply, :count] == 0)
        parts.append(f"{settled.sum()}/{count} {noun}")
    return f"can {task.question.attacker} win? {', '.join(parts)} settled"
