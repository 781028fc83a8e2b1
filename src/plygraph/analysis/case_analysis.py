"""Why a position has its value, case by case, for a game that the proof search can't take.

The solved graph only chooses the holder's moves. That every reply is met, and that play ends in time, is then seen
from the rules alone.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from plygraph.analysis.moves import judge
from plygraph.analysis.strategy import strategy
from plygraph.game.outcomes import PLAYERS
from plygraph.game.presenter import Played
from plygraph.game.solver import Evaluation
from plygraph.tables.needs import Need, require
from plygraph.tables.source import Source
from plygraph.tables.view import view_of
from plygraph.text.errors import FailedProofError

MOST_STANDS = 150  # a longer analysis is cut down to its first level


class Exchange(NamedTuple):
    replies: list[str]  # the first is followed, and the others lead to the same state
    same: list[str]  # those of the others that make the very position that the first does
    answer: list[str]  # the holder's moves, until it is the opponent's turn again or the game is over
    made: Any  # the position after the first reply and the answer
    play: list[str]  # the moves that make it from the root, as "X5"
    stand: "Stand"  # that position's, up to symmetry


@dataclass(eq=False)
class Stand:
    """A position with the opponent to move, or in which the game is over."""

    position: Any
    play: list[str]  # from the root, as "X5"
    exchanges: list[Exchange] = field(default_factory=list)
    fatal: list[str] = field(default_factory=list)  # replies that end the game in the holder's favour
    punished: list[str] = field(default_factory=list)  # replies after which the holder wins in one move
    length: int | None = None  # the most moves that are left, once every reply is met


class CaseAnalysis(NamedTuple):
    source: Source
    root: Played
    evaluation: Evaluation
    holder: str
    opening: list[str]  # the holder's moves, if the root is the holder's to play
    first: Stand | None  # None if the game is over, or is a puzzle with no solution
    is_whole: bool
    sizes: dict[str, int]  # where it is not whole: the states of each strategy that shows the value


class _TooLongError(Exception):
    pass


class _Analyst:
    def __init__(self, source: Source, holder: str, is_whole: bool) -> None:
        self.source, self.rules, self.holder, self.is_whole = source, source.game, holder, is_whole
        self.stands: dict[Any, Stand] = {}
        self.moves, self.canonical = cache(self.rules.moves), cache(self.rules.canonical)

    def _is_won(self, position: Any) -> bool:
        return not self.moves(position) and self.rules.outcome(position) == self.holder

    def _serious(self, position: Any) -> dict[str, Any]:
        """The replies that don't lose within a move."""
        return {
            reply: made
            for reply, made in self.moves(position).items()
            if not self._is_won(made)
            and not (self._is_holders_turn(made) and any(map(self._is_won, self.moves(made).values())))
        }

    def _is_holders_turn(self, position: Any) -> bool:
        return bool(self.moves(position)) and self.rules.mover(position) == self.holder

    def answer(self, position: Any) -> tuple[list[str], list[str], Any]:
        """The holder's moves by name and as typed, and what they make. In a draw, they stop where they repeat."""
        names, typed, passed = list[str](), list[str](), set[Any]()
        while self._is_holders_turn(position) and position not in passed:
            passed.add(position)
            best = [(move.name, self.moves(position)[move.name]) for move in judge(self.source, position) if move.best]
            # Best is a move that leads to a known case, and next one that leaves the fewest replies.
            name, made = min(
                best, key=lambda each: (self.canonical(each[1]) not in self.stands, len(self._serious(each[1])))
            )
            names.append(name)
            typed.append(self.rules.as_typed(position, name))
            position = made
        return names, typed, position

    def stand(self, position: Any, play: list[str]) -> Stand:
        if known := self.stands.get(self.canonical(position)):
            return known
        if len(self.stands) >= MOST_STANDS and self.is_whole:
            raise _TooLongError
        stand = self.stands[self.canonical(position)] = Stand(position, play)
        if self.is_whole or len(self.stands) == 1:
            self._meet_replies(stand)
        return stand

    def _meet_replies(self, stand: Stand) -> None:
        if self._is_holders_turn(stand.position):  # for ever
            return
        replies, serious = self.moves(stand.position), self._serious(stand.position)
        stand.fatal = [reply for reply, made in replies.items() if self._is_won(made)]
        stand.punished = [reply for reply in replies if reply not in serious and reply not in stand.fatal]
        alike: dict[Any, list[str]] = {}
        for reply, made in serious.items():
            alike.setdefault(self.canonical(made), []).append(reply)
        for names in alike.values():
            answer, typed, made = self.answer(serious[names[0]])
            play = [*stand.play, self.rules.as_typed(stand.position, names[0]), *typed]
            same = [name for name in names[1:] if serious[name] == serious[names[0]]]
            stand.exchanges.append(Exchange(names, same, answer, made, play, self.stand(made, play)))
        if self.is_whole:
            lengths = [exchange.stand.length for exchange in stand.exchanges]
            if None in lengths or not (replies or self._is_won(stand.position)):
                raise self.failure(stand)
            onwards = (1 + len(exchange.answer) + (exchange.stand.length or 0) for exchange in stand.exchanges)
            stand.length = max([bool(stand.fatal), 2 * bool(stand.punished), *onwards])

    def failure(self, stand: Stand) -> FailedProofError:
        return FailedProofError(f"the strategy for {self.source.name} fails after {' '.join(stand.play)}.")

    def begin(self, root: Any) -> tuple[list[str], Stand]:
        opening, typed, made = self.answer(root)
        return opening, self.stand(made, typed)


def analyse(source: Source, after: Any = None) -> CaseAnalysis:
    require(source, "an explanation", Need.VALUES)
    root = source.game.read(after)
    evaluation = source.evaluate(root.position)
    holders = PLAYERS if evaluation.value == "draw" else (evaluation.value,)
    facts = source, root, evaluation, holders[0]
    if not source.game.moves(root.position):
        return CaseAnalysis(*facts, [], None, True, {})
    if source.game.is_puzzle and evaluation.value != "X":
        return CaseAnalysis(*facts, [], None, False, {"X": sum(view_of(source, after).sizes)})
    if evaluation.value != "draw":
        analyst = _Analyst(source, holders[0], is_whole=True)
        try:
            opening, first = analyst.begin(root.position)
        except _TooLongError:
            pass
        else:
            if (first.length or 0) + len(opening) != evaluation.plies_to_end:
                raise analyst.failure(first)
            return CaseAnalysis(*facts, opening, first, True, {})
    sizes = {holder: len(strategy(source, holder, root.position).ids) for holder in holders}
    return CaseAnalysis(*facts, *_Analyst(source, holders[0], is_whole=False).begin(root.position), False, sizes)
