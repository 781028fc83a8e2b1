"""Finds an argument in a solved graph, for a game that the proof search can't take.

The solved graph only chooses the holder's moves. That every reply is met, and that play ends in time, is then seen
from the game's own moves.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from plygraph.analysis.moves import judge
from plygraph.analysis.strategy import strategy
from plygraph.explain import words
from plygraph.explain.cases import Argument, Case, Citation, Equivalents, Half, Reason, Turn
from plygraph.games.game import TypedPosition
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.support import phrases
from plygraph.support.errors import FailedProofError
from plygraph.support.phrases import count

MOST_STATES = 150  # with the opponent to move; a longer argument is cut down to its first level

_ONLY_WHO_WINS = "This argues only who wins, and not by how much. Its moves need not be those that get the best score."
_FORCED = (
    "A move is forced if it is the only one, up to symmetry, that neither loses at once nor lets the other player win "
    "next move."
)


class _Replies(NamedTuple):
    """The opponent's moves in one position."""

    viable: list[Turn]  # one for each state that does not lose within a move
    losing: list[Turn]  # the others
    how: str  # those lose
    plies: int  # the most that play lasts by one of those


@dataclass
class _Visit:
    """Where the argument first reaches a state."""

    label: str
    position: Any
    moves: tuple[str, ...]  # from the root
    plies: int | None = None  # the most that are left; None until every reply is met


class _TooLongError(Exception):
    pass


class _Analysis:
    def __init__(self, source: Source, root: TypedPosition, holder: str) -> None:
        self.source, self.game, self.root, self.holder = source, source.game, root, holder
        self.moves, self.canonical = cache(self.game.moves), cache(self.game.canonical)
        self.visits: dict[Any, _Visit] = {}

    def _is_won(self, position: Any) -> bool:
        return not self.moves(position) and self.game.outcome(position) == self.holder

    def _is_holders_turn(self, position: Any) -> bool:
        return bool(self.moves(position)) and self.game.mover(position) == self.holder

    def _is_won_next_move(self, position: Any) -> bool:
        return self._is_holders_turn(position) and any(map(self._is_won, self.moves(position).values()))

    def _viable(self, position: Any) -> dict[str, Any]:
        """Returns the moves that don't lose within a move, with what they make."""
        moves = self.moves(position).items()
        return {name: made for name, made in moves if not self._is_won(made) and not self._is_won_next_move(made)}

    def _turn(self, position: Any, name: str) -> Turn:
        return Turn(self.game.mover(position), name, self.game.as_typed(position, name), self.moves(position)[name])

    def _reply(self, position: Any, names: list[str]) -> Turn:
        """Returns the first of some moves that lead to one state, with the others as its equivalents."""
        turn, others = self._turn(position, names[0]), names[1:]
        if self.game.has_real_positions:
            same = [name for name in others if self.moves(position)[name] == turn.made]
            kinds = {"to the same effect": same, "by symmetry": [name for name in others if name not in same]}
        else:
            kinds = {"the same or symmetric to it": others}
        return turn._replace(equivalents=tuple(Equivalents(tuple(own), why) for why, own in kinds.items() if own))

    def _replies(self, position: Any) -> _Replies:
        viable = self._viable(position)
        by_state: dict[Any, list[str]] = {}
        for name, made in viable.items():
            by_state.setdefault(self.canonical(made), []).append(name)
        losing = [self._turn(position, name) for name in self.moves(position) if name not in viable]
        ways, plies = [], 0
        if any(self._is_won(turn.made) for turn in losing):
            ways, plies = [words.LOSES_AT_ONCE], 1
        if not all(self._is_won(turn.made) for turn in losing):
            ways, plies = [*ways, f"lets {self.holder} win next move"], 2
        return _Replies([self._reply(position, names) for names in by_state.values()], losing, " or ".join(ways), plies)

    def _answer(self, position: Any) -> list[Turn]:
        """Returns the holder's moves, until it is the opponent's turn. In a draw, they stop where they repeat."""

        def work_left(turn: Turn) -> tuple[bool, int]:
            """Prefers a move that leads to a known case, and next one that leaves the fewest replies."""
            return self.canonical(turn.made) not in self.visits, len(self._viable(turn.made))

        turns, passed = list[Turn](), set[Any]()
        while self._is_holders_turn(position) and position not in passed:
            passed.add(position)
            best = [self._turn(position, move.name) for move in judge(self.source, position) if move.best_by_length]
            turns.append(min(best, key=work_left))
            position = turns[-1].made
        return turns

    def _failure(self, case: Case) -> FailedProofError:
        return FailedProofError(f"the strategy for {self.source.name} fails after {' '.join(case.moves)}.")

    def _add_losing_replies(self, case: Case, replies: _Replies) -> None:
        if replies.losing:
            first, *others = replies.losing
            child = case.next_child(first)
            child.other_replies, child.is_any_other = tuple(turn.name for turn in others), True
            child.reason = words.losing_reply(replies.how)

    def _citation(self, visit: _Visit, position: Any, is_within_line: bool) -> Citation:
        is_same = self.game.has_real_positions and position == visit.position
        to_root = [move for move, _ in self.root.steps or ()]
        moves = (*to_root, *visit.moves) if is_within_line else ()
        return Citation(visit.label, "" if is_same else "a symmetry", moves)

    def _follow(self, case: Case) -> int:
        """Extends a case by the holder's answer and all that can follow. Returns the most moves that those take."""
        answer = self._answer(case.end)
        case.line += answer
        position = case.end
        if self._is_holders_turn(position):
            raise self._failure(case)
        state, replies = self.canonical(position), self._replies(position)
        if state not in self.visits:
            if len(self.visits) >= MOST_STATES:
                raise _TooLongError
            self.visits[state] = _Visit(case.label, position, case.moves)
        elif replies.viable:
            earlier = self.visits[state]
            if earlier.plies is None:  # play has gone round a cycle
                raise self._failure(case)
            case.citation = self._citation(earlier, position, is_within_line=len(replies.viable) == 1)
            return len(answer) + earlier.plies
        plies = self.visits[state].plies = self._meet(case, replies)
        return len(answer) + plies

    def _meet(self, case: Case, replies: _Replies) -> int:
        """Meets every reply to the end of a case. Returns the most moves that are left from there."""
        if len(replies.viable) == 1:
            case.line += replies.viable
            return max(replies.plies, 1 + self._follow(case))
        if replies.viable:
            lengths = [1 + self._follow(case.next_child(reply)) for reply in replies.viable]
            self._add_losing_replies(case, replies)
            return max(replies.plies, *lengths)
        if replies.losing:
            case.reason = words.cornered(opponent(self.holder), replies.how)
        elif self._is_won(case.end):
            case.reason = Reason(*self.game.words.has_won(self.holder))
        else:
            raise self._failure(case)
        return replies.plies

    def whole(self, plies: int | None) -> Case | None:
        """Returns the first case of a win in this many moves, or None if it is too long to write out."""
        first = Case("", self.root.position)
        try:
            if self._follow(first) != plies:
                raise self._failure(first)
        except _TooLongError:
            return None
        return first

    def _remark(self, case: Case) -> Reason | None:
        """Returns what is to be said of a case of an outline in which the holder has no move."""
        if case.line:
            return None
        if self.moves(case.end):
            return Reason(f"It is {opponent(self.holder)}'s turn again.", f"{opponent(self.holder)} moves again")
        return Reason("The game is drawn.", "a draw")

    def _blunder(self, case: Case, value: str) -> Reason | None:
        """Returns a reason if a case's reply turns a draw into a loss."""
        after, plies = self.source.evaluate(case.end)
        if after == value:
            return None
        result = f"then wins within {count(plies, 'more move')}" if plies else "has won"
        return Reason(f"{opponent(self.holder)}'s reply is a blunder, and {self.holder} {result}.", "a blunder")

    def _answer_once(self, case: Case) -> None:
        case.line = self._answer(case.end)
        self.visits.setdefault(self.canonical(case.end), _Visit(case.label, case.end, case.moves))

    def outline(self, value: str) -> Case:
        """Returns the first level of a strategy that keeps this value."""
        self.visits.clear()
        first, keeps = Case("", self.root.position), "keeps the draw" if value == "draw" else "keeps the win"
        self._answer_once(first)
        first.reason = Reason(f"That {keeps}.")
        if self._is_holders_turn(first.end):  # for ever
            return first
        replies, unless = self._replies(first.end), ""
        for reply in replies.viable:
            child = first.next_child(reply)
            self._answer_once(child)
            blunder = self._blunder(child, value)
            child.reason = blunder or self._remark(child)
            if blunder:
                unless = f", unless {reply.player}'s reply is a blunder"
        self._add_losing_replies(first, replies)
        if replies.viable:
            first.reason = Reason(f"Each answer below {keeps}{unless}.")
        return first


def _strategy_sizes(source: Source, position: Any, value: str) -> str:
    """Returns a sentence on the strategies that would show a position's value."""
    symmetry, holders = phrases.symmetry(source.summary), PLAYERS if value == "draw" else (value,)
    sizes = {holder: count(len(strategy(source, holder, position).ids), "state") for holder in holders}
    if value == "draw":
        x, o = sizes["X"], sizes["O"]
        return f"A strategy with which X never loses has {x}, and one for O has {o}, under {symmetry}."
    return f"A whole winning strategy, with {sizes[value]} under {symmetry}, is too long to write out."


def _notes(source: Source, half: Half) -> list[str]:
    """Returns the notes of a whole argument."""
    cases, game = half.first.everything(), source.game
    sentences = [game.words.what_was_checked, game.remark]
    if any(turn.player != half.holder for case in cases for turn in case.line):
        sentences.insert(0, _FORCED)
    return [" ".join(sentences).strip(), *words.citation_notes(cases)]


def _setting(root: TypedPosition) -> str:
    if root.steps:
        return f"After {root.text}"
    return f"On the board {root.text}" if root.text else ""


def analyse(source: Source, after: Any = None) -> Argument:
    """Returns the whole argument for a win, if it is short enough. Otherwise, and for a draw, it is an outline."""
    require(source, "an explanation", Need.VALUES)
    argument = _argument(source, after)
    if "score" in source.further_columns and argument.halves:
        return replace(argument, notes=[*argument.notes, _ONLY_WHO_WINS])
    return argument


def _argument(source: Source, after: Any) -> Argument:
    game, root = source.game, source.game.read(after)
    value, plies = source.evaluate(root.position)
    is_endless = value == "draw" and not source.summary.get("endings_draw")
    argument = Argument(game, root.position, value, [], _setting(root), plies, is_endless)
    if not game.moves(root.position):
        return argument
    if game.is_puzzle and value != "X":  # there is no other player, whose strategy could be given
        states, symmetry = count(sum(view_of(source, after).sizes), "state"), phrases.symmetry(source.summary)
        reach = f"Play reaches {states} from here, under {symmetry}, and none is solved."
        return replace(argument, notes=[reach], omitted=reach, is_proof=False)
    holder = "O" if value == "O" else "X"
    analysis = _Analysis(source, root, holder)
    if value != "draw" and (first := analysis.whole(plies)):
        half = Half(holder, first)
        return replace(argument, halves=[half], notes=_notes(source, half))
    sizes = _strategy_sizes(source, root.position, value)
    return replace(
        argument,
        halves=[Half(holder, analysis.outline(value))],
        notes=[f"This is no proof: the value is from solving the whole game. {sizes} {game.remark}".strip()],
        omitted=f"Only the first level is shown. {sizes}",
        is_proof=False,
    )
