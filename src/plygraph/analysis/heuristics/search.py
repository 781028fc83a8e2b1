"""Judges a list of steps, or looks for a shortest one that is safe, or perfect."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from plygraph.analysis.heuristics.steps import Step, every_step, first_steps, in_words, read_steps
from plygraph.analysis.heuristics.trial import Trial
from plygraph.games.board_game import with_placing
from plygraph.games.outcomes import PLAYERS
from plygraph.games.variants.values import choose
from plygraph.graphs.families import source_for
from plygraph.graphs.needs import Need, require
from plygraph.graphs.source import Source
from plygraph.support.errors import NotApplicableError, TooLargeError
from plygraph.support.machine import clock

TIME_LIMIT = 60.0
MOST_EDGES = 30_000_000  # each is held in memory, with its score by every step
_ADDED_STEPS, _ADDED_TO_BE_PERFECT = 4, 5  # a longer list is no longer one to play by
_LEADERS = 12  # of each length, the lists that are made longer before all the others of that length are tried

Steps = tuple[Step, ...]


class _Search:
    """Lists are tried in order of length, so that the first one that needs no exception is a shortest.

    First, though, the few best of each length are extended. That soon gives a good list, in case the time runs out,
    and any other can be dropped as soon as it needs as many exceptions.
    """

    def __init__(
        self, trial: Trial, pool: Sequence[Step], start: Steps, perfect: bool, is_spent: Callable[[], bool]
    ) -> None:
        self.trial, self.pool, self.start, self.perfect, self.is_spent = trial, pool, start, perfect, is_spent
        self.added = _ADDED_TO_BE_PERFECT if perfect else _ADDED_STEPS
        self.best, self.fewest = start, trial.count(start, perfect)

    def _longer(self, steps: Steps) -> Iterator[Steps]:
        used = {step.score for step in steps}
        return (steps + (step,) for step in self.pool if step.score not in used)

    def _of_length(self, length: int) -> Iterator[Steps]:
        if length == len(self.start):
            return iter([self.start])
        return (longer for steps in self._of_length(length - 1) for longer in self._longer(steps))

    def _tried(self, steps: Steps, most: int) -> int:
        count = self.trial.count(steps, self.perfect, most)
        if count <= most and (count, len(steps)) < (self.fewest, len(self.best)):
            self.best, self.fewest = steps, count
        return count

    def _extend_the_leaders(self) -> None:
        leaders = [(self.fewest, self.start)]
        for _ in range(self.added):
            previous, leaders = leaders, []
            for steps in (longer for _, leader in previous for longer in self._longer(leader)):
                if not self.fewest or self.is_spent():
                    return
                most = leaders[-1][0] - 1 if len(leaders) == _LEADERS else previous[-1][0]
                if (count := self._tried(steps, most)) <= most:
                    leaders = sorted([*leaders, (count, steps)], key=lambda leader: leader[0])[:_LEADERS]

    def run(self) -> bool:
        """Returns whether it ended by itself: with a shortest list that has no exception, or with all tried."""
        self._extend_the_leaders()
        for length in range(len(self.start) + 1, len(self.start) + self.added + 1):
            for steps in self._of_length(length):
                if not self.fewest and len(self.best) <= length:
                    return True
                if self.is_spent():
                    return False
                is_shorter = length < len(self.best)  # otherwise it must need fewer exceptions
                self._tried(steps, self.fewest if is_shorter else self.fewest - 1)
        return True


def _useful(trial: Trial, steps: Sequence[Step], skipped: int) -> list[Step]:
    """Returns the steps and their negatives, less the first few and any that scores all moves as an earlier one."""
    ranks, firsts = trial.ranks, trial.graph.first
    is_first = np.zeros(ranks.shape[1] + 1, bool)
    is_first[firsts] = True
    kept: dict[int, Step] = {hash(np.zeros((~is_first[1:-1]).sum(), np.int16).tobytes()): steps[0]}
    for step, row in zip(steps, ranks, strict=True):
        kept.setdefault(hash(np.diff(row)[~is_first[1:-1]].tobytes()), step)
    useful = [step for step in kept.values() if step not in steps[:skipped]]
    return [*useful, *(step.negated() for step in useful)]


def _players(source: Source, player: str | None) -> Sequence[str]:
    """Returns those who are to follow a list. Raises VariantError if the game has no use for one."""
    require(source, "a heuristic", Need.PLACEMENT, Need.VALUES)
    if not source.game.moves(source.game.start):
        raise NotApplicableError(f"{source.name} is over at its start, so there is no move for a list to pick.")
    return PLAYERS if player is None else [choose(str(player), PLAYERS, "player")]


def _trial(source: Source, steps: Sequence[Step], players: Sequence[str]) -> Trial:
    if (edges := source.summary["edges"]) > MOST_EDGES:
        raise TooLargeError(
            f"{source.name} is too large for a heuristic: {edges:,} edges, and the limit is {MOST_EDGES:,}."
        )
    return Trial(source, steps, players)


def _result(trial: Trial, steps: Steps, perfect: bool, is_finished: bool | None) -> dict[str, Any]:
    """Returns what is known of a list. `docs/heuristics.md` has the keys."""
    game = with_placing(trial.source.game)
    failures, ply = trial.failures(steps, perfect), game.start.ply
    return {
        "steps": [step.name for step in steps],
        "safe": not trial.count(steps, perfect=False, most=0),
        "perfect": not trial.count(steps, perfect=True, most=0),
        "aim": "perfect" if perfect else "safe",
        "words": in_words(steps),
        "step_words": [step.words for step in steps],
        "counterexample": game.written([*failures[0].play, failures[0].pick], ply) if failures else None,
        "exceptions": [{"moves": game.written(each.play, ply), "play": game.names[each.mend]} for each in failures],
        "players": list(trial.players),
        "value": trial.source.summary["value"],
        "finished": is_finished,
    }


class Finder:
    """Looks for lists for one game. Its moves are scored once, for any number of searches."""

    def __init__(self, source: Source, player: str | None = None) -> None:
        players, game = _players(source, player), with_placing(source.game)
        if game.marks != "own":
            raise NotApplicableError(
                f"the steps read the mover's own marks and lines, and in {game.name} there are none."
            )
        self.start = tuple(first_steps(game))
        steps = [*self.start, *(step for step in every_step(game) if step not in self.start)]
        self.trial = _trial(source, steps, players)
        self.pool = [step for step in _useful(self.trial, steps, len(self.start)) if step.name != "block"]

    def find(self, perfect: bool, deadline: float = np.inf, visits: float = np.inf) -> dict[str, Any]:
        """Returns the best list that is found. Unlike a deadline, a limit on visits is the same on any machine."""
        trial, last_visit = self.trial, self.trial.visits + visits
        search = _Search(
            trial, self.pool, self.start, perfect, lambda: clock.now() > deadline or trial.visits > last_visit
        )
        is_finished = search.run()
        return _result(trial, search.best, perfect, is_finished)


def heuristic(
    source: Source, steps: Any = None, player: str | None = None, seconds: float = TIME_LIMIT, perfect: bool = False
) -> dict[str, Any]:
    """Judges a list of steps or, given none, looks for one. It is to be safe or, with `perfect`, to be that."""
    if steps is None:
        deadline = clock.now() + seconds
        return Finder(source, player).find(perfect, deadline)
    players, game = _players(source, player), with_placing(source.game)
    given = tuple(read_steps(game, steps))
    if game.marks == "either":
        raise NotApplicableError(f"a heuristic picks cells, and in {game.name} a move is a mark as well as a cell.")
    if not all(step.is_symmetric for step in given):
        source = source_for(replace(game, symmetry="none"))
    return _result(_trial(source, given, players), given, perfect, None)
