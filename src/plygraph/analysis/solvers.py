"""The proof search as a Solver, and the choice between it and enumeration."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.game.solver import Evaluation, Solver
from plygraph.game.symmetry import Group, group_of
from plygraph.tables.computed import Computed
from plygraph.tables.source import Source
from plygraph.text import phrases
from plygraph.text.errors import OutOfTimeError, TooLargeError, warn

if TYPE_CHECKING:
    from plygraph.proof.prover import Prover
    from plygraph.tables.listed import Columns, Listed

_OPENING_STATES = 2000  # more are not worth a search each
TIME_LIMIT = 60.0  # seconds of search, for a command whose aim is something else
_QUICK_SECONDS = 2  # an enumeration that is this short is not worth trying to beat
_TRIAL_SHARE = 1 / 3  # of a longer one's time, which the search may spend first
_LENGTH_SECONDS = 3  # for the lengths of wins, where nothing else could give them


class Quickest:
    """Answers by a graph's tables, by enumeration or by search, whichever is quicker."""

    def __init__(self, source: Computed, seconds: float = TIME_LIMIT) -> None:
        self.source, self.game, self.seconds = source, source.game, seconds

    @property
    def summary(self) -> Mapping[str, Any]:
        return self.source.summary

    def evaluate_moves(self, position: Position) -> dict[str, Evaluation]:
        if not self.game.legal(position) and not self.game.cut_short:
            return {}
        try:
            enumeration = 0 if self.game.cut_short else self.source.seconds_to_evaluate(position)
        except TooLargeError:
            return _Moves(self.source, position).as_far_as_known(self.seconds)
        if enumeration > _QUICK_SECONDS:
            with contextlib.suppress(OutOfTimeError, TooLargeError):
                return _Moves(self.source, position).exactly(_TRIAL_SHARE * enumeration)
        return self.source.evaluate_moves(position)

    def opening(self, root: Position, depth: int) -> "Listed[Position] | None":
        """What lies within `depth` moves, with values by search. None if enumerating the whole game is quick."""
        from plygraph.tables.listed import Listed, each

        try:
            enumeration = 0 if self.game.cut_short else self.source.seconds_to_count()
        except TooLargeError:
            values = _Values(self.source, root, self.seconds, can_enumerate=False)
        else:
            if enumeration <= _QUICK_SECONDS:
                return None
            values = _Values(self.source, root, _TRIAL_SHARE * enumeration, can_enumerate=True)
        game, group = self.game, group_of(self.game)

        def moves(position: Position) -> dict[str, Position]:
            return {move: game.canonical(child) for move, child in game.moves(position).items()}

        columns: Columns[Position] = {
            "board": each(game.spell),
            "outcome": each(game.outcome),
            "value": values,
        }
        symmetry = {"symmetry": group.kind, "symmetry_order": group.order}
        return Listed(game, game.canonical(root), moves, columns, depth, _OPENING_STATES, **symmetry)


class _Values:
    """The values of some positions, by search. Where that proves the slower way, they are read from the graph."""

    def __init__(self, source: Computed, root: Position, seconds: float, can_enumerate: bool) -> None:
        from plygraph.proof.prover import Prover

        self.source, self.seconds, self.can_enumerate = source, seconds, can_enumerate
        self.prover = Prover(source.game, root, source.threads, source.max_memory)

    def __call__(self, positions: Sequence[Position]) -> list[str]:
        prover = self.prover
        if unsettled := [position for position in positions if not prover.conclusion(position).settled]:
            try:
                with prover.working(self.seconds - prover.seconds):
                    for position in unsettled:
                        prover.find_value(position)
            except OutOfTimeError:
                if self.can_enumerate:
                    ids = map(self.source.find, positions)
                    return [self.source.read("values", range(i, i + 1), ["value"])[0][0].as_py() for i in ids]
                raise OutOfTimeError(
                    "the time ran out before every state had its value. Give a longer --time-limit, or less --depth."
                ) from None
            _check(prover)
        return [prover.conclusion(position).value or "" for position in positions]


def _check(prover: "Prover") -> None:
    if not prover.check():
        warn(
            f"{prover.game.name}: these values are from a search, and their proofs are too large to check in the "
            "time that it took. 'plygraph prove --out' and 'plygraph check' verify any one of them."
        )


def quickest(source: Source, seconds: float = TIME_LIMIT) -> Solver:
    return Quickest(source, seconds) if isinstance(source, Computed) else source


class _Moves:
    """The legal moves of one position, by search."""

    def __init__(self, source: Computed, position: Position) -> None:
        from plygraph.proof.prover import Prover

        self.game: PlacingRules = source.game
        self.prover: Prover = Prover(self.game, position, source.threads, source.max_memory)
        alike = Group("subgroup", self.prover.search.group)
        self.children = {move: alike.canonical(child) for move, child in source.game.moves(position).items()}

    def _find_values(self) -> None:
        """Each has a short try first, so that a hard one doesn't keep the easy ones from being known."""
        for child in self.children.values():
            self.prover.glance(child)
        for child in self.children.values():
            self.prover.find_value(child)

    def _find_lengths(self) -> None:
        """The shortest first, so that a limit on time leaves out only long ones."""
        pending, ply = list(dict.fromkeys(self.children.values())), self.prover.root.ply
        while pending:
            ply += 1
            pending = [child for child in pending if self.prover.find_length(child, ply).plies_to_end is None]

    def _known(self) -> dict[str, Evaluation]:
        found = {move: self.prover.conclusion(child) for move, child in self.children.items()}
        return {move: Evaluation(known.value, known.plies_to_end) for move, known in found.items() if known.value}

    def _checked(self) -> dict[str, Evaluation]:
        _check(self.prover)
        return self._known()

    def exactly(self, seconds: float) -> dict[str, Evaluation]:
        with self.prover.working(seconds):
            self._find_values()
            self._find_lengths()
        return self._checked()

    def as_far_as_known(self, seconds: float) -> dict[str, Evaluation]:
        try:
            with self.prover.working(seconds):
                self._find_values()
        except OutOfTimeError:
            raise OutOfTimeError(self._unfinished()) from None
        with (
            contextlib.suppress(OutOfTimeError),
            self.prover.working(min(seconds - self.prover.seconds, _LENGTH_SECONDS)),
        ):
            self._find_lengths()
        return self._checked()

    def _unfinished(self) -> str:
        by_value: dict[str, list[str]] = {}
        for move, evaluation in self._checked().items():
            by_value.setdefault(evaluation.value, []).append(move)
        known = [f"{phrases.result(value)} after {phrases.listed(moves, 'or')}" for value, moves in by_value.items()]
        return (
            f"the time ran out with {len(self._known())} of {len(self.children)} moves settled"
            f"{': ' if known else ''}{'; '.join(known)}. "
            "Give a longer --time-limit, or ask 'plygraph prove' about one move."
        )
