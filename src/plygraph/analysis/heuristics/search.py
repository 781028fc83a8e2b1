"""Judges a list of steps, or looks for a shortest one that is safe."""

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
_ADDED_STEPS = 4  # a longer list is no longer one to play by
_LEADERS = 12  # of each length, the lists that are made longer before all the others of that length are tried

Steps = tuple[Step, ...]


class _Search:
    """Lists are tried in order of length, so that the first safe one is a shortest.

    First, though, the few best of each length are extended. That soon gives a good list, in case the time runs out,
    and any other can be dropped as soon as it needs as many exceptions.
    """

    def __init__(self, trial: Trial, pool: Sequence[Step], start: Steps, is_spent: Callable[[], bool]) -> None:
        self.trial, self.pool, self.start, self.is_spent = trial, pool, start, is_spent
        self.best, self.fewest = start, trial.count(start)

    def _longer(self, steps: Steps) -> Iterator[Steps]:
        used = {step.score for step in steps}
        return (steps + (step,) for step in self.pool if step.score not in used)

    def _of_length(self, length: int) -> Iterator[Steps]:
        if length == len(self.start):
            return iter([self.start])
        return (longer for steps in self._of_length(length - 1) for longer in self._longer(steps))

    def _tried(self, steps: Steps, most: int) -> int:
        count = self.trial.count(steps, most)
        if count <= most and (count, len(steps)) < (self.fewest, len(self.best)):
            self.best, self.fewest = steps, count
        return count

    def _extend_the_leaders(self) -> None:
        leaders = [(self.fewest, self.start)]
        for _ in range(_ADDED_STEPS):
            previous, leaders = leaders, []
            for steps in (longer for _, leader in previous for longer in self._longer(leader)):
                if not self.fewest or self.is_spent():
                    return
                most = leaders[-1][0] - 1 if len(leaders) == _LEADERS else previous[-1][0]
                if (count := self._tried(steps, most)) <= most:
                    leaders = sorted([*leaders, (count, steps)], key=lambda leader: leader[0])[:_LEADERS]

    def run(self) -> bool:
        """Returns whether it ended by itself: with a shortest safe list, or with every list tried."""
        self._extend_the_leaders()
        for length in range(len(self.start) + 1, len(self.start) + _ADDED_STEPS + 1):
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


def _found(source: Source, players: Sequence[str], seconds: float, visits: float) -> tuple[Trial, Steps, bool]:
    game, deadline = with_placing(source.game), clock.now() + seconds
    if game.marks != "own":
        raise NotApplicableError(f"the steps read the mover's own marks and lines, and in {game.name} there are none.")
    start = tuple(first_steps(game))
    steps = [*start, *(step for step in every_step(game) if step not in start)]
    trial = Trial(source, steps, players)
    pool = [step for step in _useful(trial, steps, len(start)) if step.name != "block"]
    search = _Search(trial, pool, start, lambda: clock.now() > deadline or trial.visits > visits)
    is_finished = search.run()
    return trial, search.best, is_finished


def heuristic(
    source: Source, steps: Any = None, player: str | None = None, seconds: float = TIME_LIMIT, visits: float = np.inf
) -> dict[str, Any]:
    """Judges a list of steps or, given none, looks for one. `docs/heuristics.md` has the keys of the result.

    `visits` limits the states that are visited, and unlike `seconds` it stops at the same place on any machine.
    """
    require(source, "a heuristic", Need.PLACEMENT, Need.VALUES)
    game, players = with_placing(source.game), PLAYERS if player is None else [choose(str(player), PLAYERS, "player")]
    if not game.legal(game.start):
        raise NotApplicableError(f"{game.name} is over at its start, so there is no move for a list to pick.")
    given = None if steps is None else tuple(read_steps(game, steps))
    if given is not None and game.marks == "either":
        raise NotApplicableError(f"a heuristic picks cells, and in {game.name} a move is a mark as well as a cell.")
    if given and not all(step.is_symmetric for step in given):
        source = source_for(replace(game, symmetry="none"))
    if (edges := source.summary["edges"]) > MOST_EDGES:
        raise TooLargeError(
            f"{game.name} is too large for a heuristic: {edges:,} edges, and the limit is {MOST_EDGES:,}."
        )
    is_finished = None
    if given is None:
        trial, given, is_finished = _found(source, players, seconds, visits)
    else:
        trial = Trial(source, given, players)
    failures, ply = trial.failures(given), game.start.ply
    return {
        "steps": [step.name for step in given],
        "safe": not failures,
        "words": in_words(given),
        "counterexample": game.written([*failures[0].play, failures[0].pick], ply) if failures else None,
        "exceptions": [{"moves": game.written(each.play, ply), "play": game.names[each.mend]} for each in failures],
        "players": list(players),
        "value": source.summary["value"],
        "finished": is_finished,
    }
