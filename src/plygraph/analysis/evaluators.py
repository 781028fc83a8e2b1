"""The proof search as an Evaluator, and the choice between it and enumeration."""

import contextlib
import math
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from plygraph.games.board_game import with_placing
from plygraph.games.game import Evaluation, Evaluator
from plygraph.games.position import Position
from plygraph.games.symmetry import Group, group_of
from plygraph.graphs.source import Source
from plygraph.support import phrases
from plygraph.support.errors import OutOfTimeError, TooLargeError, warn

if TYPE_CHECKING:
    from plygraph.graphs.listed import Columns, ListedGraph

_OPENING_STATES = 2000  # more are not worth a search each
TIME_LIMIT = 60.0  # seconds of search, for a command whose aim is something else
_QUICK_SECONDS = 2  # an enumeration that is this short is not worth trying to beat
_TRIAL_SHARE = 1 / 3  # of a longer one's time, which the search may spend first
LENGTH_SECONDS = 3  # for the lengths of wins, where nothing else could give them


class Quickest:
    """Answers by a graph's tables, by enumeration or by search, whichever is quicker."""

    def __init__(self, source: Source, seconds: float = TIME_LIMIT) -> None:
        self.source, self.game, self.seconds = source, with_placing(source.game), seconds

    @property
    def summary(self) -> Mapping[str, Any]:
        return self.source.summary

    def evaluate_moves(self, position: Position) -> dict[str, Evaluation]:
        if not self.game.legal(position) and not self.game.cut_short:
            return {}
        try:
            enumeration = 0 if self.game.cut_short else self.source.seconds_to_evaluate(position)
        except TooLargeError:
            return _moves(self.source, position, self.seconds, can_enumerate=False)
        if enumeration > _QUICK_SECONDS:
            with contextlib.suppress(OutOfTimeError, TooLargeError):
                return _moves(self.source, position, _TRIAL_SHARE * enumeration, can_enumerate=True)
        return self.source.evaluate_moves(position)

    def further_values(self, position: Position) -> dict[str, Any]:
        return self.source.further_values(position)

    def opening(self, root: Position, depth: int) -> "ListedGraph[Position] | None":
        """Returns what lies within `depth` moves, with values by search, or None if the whole game is quick to list."""
        from plygraph.graphs.listed import ListedGraph, each

        try:
            enumeration = 0 if self.game.cut_short else self.source.seconds_to_count()
        except TooLargeError:
            seconds, can_enumerate = self.seconds, False
        else:
            if enumeration <= _QUICK_SECONDS:
                return None
            seconds, can_enumerate = _TRIAL_SHARE * enumeration, True
        values = partial(_values, self.source, _Search(self.source, root, seconds), can_enumerate)
        game, group = self.game, group_of(self.game)

        def moves(position: Position) -> dict[str, Position]:
            return {move: game.canonical(child) for move, child in game.moves(position).items()}

        columns: Columns[Position] = {
            "board": each(game.spell),
            "outcome": each(game.outcome),
            "value": values,
        }
        symmetry = {"symmetry": group.kind, "symmetry_order": group.order}
        return ListedGraph(game, game.canonical(root), moves, columns, depth, _OPENING_STATES, **symmetry)


def quickest(source: Source, seconds: float = TIME_LIMIT) -> Evaluator:
    """Returns what judges the game's moves soonest. A search, if it comes to one, may take this long."""
    return Quickest(source, seconds) if source.game.only_places else source


class _Search:
    """One search for the values of many positions, which share what it learns. Each step may raise OutOfTimeError."""

    def __init__(self, source: Source, root: Position, seconds: float) -> None:
        from plygraph.proof.prover import Prover

        self.prover = Prover(with_placing(source.game), root, source.threads, source.max_memory)
        self.seconds = seconds  # for all its steps together

    def find_values(self, positions: Collection[Position], easy_first: bool = False) -> None:
        """Settles each position. With `easy_first`, a hard one doesn't keep the obvious ones from being known."""
        with self.prover.working(self.seconds - self.prover.seconds):
            if easy_first:
                for position in positions:
                    self.prover.glance(position)
            for position in positions:
                self.prover.find_value(position)

    def find_lengths(self, positions: Collection[Position], most_seconds: float = math.inf) -> None:
        """Finds the shortest wins first, so that a limit on time leaves out only long ones."""
        prover = self.prover
        pending, ply = list(dict.fromkeys(positions)), prover.root.ply
        with prover.working(min(self.seconds - prover.seconds, most_seconds)):
            while pending:
                ply += 1
                pending = [each for each in pending if prover.find_length(each, ply).plies_to_end is None]

    def check(self) -> None:
        if not self.prover.check():
            warn(
                f"{self.prover.game.name}: these values are from a search, and their proofs are too large to check in "
                "the time that it took. 'plygraph prove --out' and 'plygraph check' verify any one of them."
            )


def _values(source: Source, search: _Search, can_enumerate: bool, positions: Sequence[Position]) -> list[str]:
    """Returns the values of some positions, by search. Where that proves the slower way, the graph gives them."""
    conclusion = search.prover.conclusion
    if unsettled := [position for position in positions if not conclusion(position).settled]:
        try:
            search.find_values(unsettled)
        except OutOfTimeError:
            if can_enumerate:
                ids = map(source.find, positions)
                return [source.read("values", range(i, i + 1), ["value"])[0][0].as_py() for i in ids]
            raise OutOfTimeError(
                "the time ran out before every state had its value. Give a longer --time-limit, or less --depth."
            ) from None
        search.check()
    return [conclusion(position).value or "" for position in positions]


def _moves(source: Source, position: Position, seconds: float, can_enumerate: bool) -> dict[str, Evaluation]:
    """Returns what each legal move leads to, by search. Raises OutOfTimeError unless every value is found.

    If the game can be enumerated, every length must be found too. If not, the lengths get only a short try.
    """
    search = _Search(source, position, seconds)
    alike = Group("subgroup", search.prover.search.group)
    children = {move: alike.canonical(child) for move, child in source.game.moves(position).items()}

    def checked() -> dict[str, Evaluation]:
        search.check()
        found = {move: search.prover.conclusion(child) for move, child in children.items()}
        return {move: Evaluation(known.value, known.plies_to_end) for move, known in found.items() if known.value}

    try:
        search.find_values(children.values(), easy_first=True)
    except OutOfTimeError:
        if can_enumerate:
            raise
        raise OutOfTimeError(_unfinished(checked(), len(children))) from None
    if can_enumerate:
        search.find_lengths(children.values())
    else:
        with contextlib.suppress(OutOfTimeError):
            search.find_lengths(children.values(), LENGTH_SECONDS)
    return checked()


def _unfinished(settled: Mapping[str, Evaluation], legal_moves: int) -> str:
    """Says which moves were settled before the time ran out."""
    by_value: dict[str, list[str]] = {}
    for move, evaluation in settled.items():
        by_value.setdefault(evaluation.value, []).append(move)
    known = [f"{phrases.result(value)} after {phrases.listed(moves, 'or')}" for value, moves in by_value.items()]
    text = f"the time ran out with {len(settled)} of {legal_moves} moves settled"
    if known:
        text += f": {'; '.join(known)}"
    return f"{text}. Give a longer --time-limit, or ask 'plygraph prove' about one move."
