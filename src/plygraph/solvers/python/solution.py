"""Lists a game in Python, checks its rules, and makes its graph."""

from dataclasses import replace

import numpy as np

from plygraph.games.outcomes import SIGNS, UNFINISHED, opponent
from plygraph.games.python.checked_rules import Program, RulesError, Turn
from plygraph.solvers.digraph import offsets
from plygraph.solvers.game_graph import GameGraph, best_scores, nim_values
from plygraph.solvers.python import rule_checks
from plygraph.solvers.python.listing import Listing
from plygraph.support.arrays import Array
from plygraph.support.phrases import in_reading_order


class SolvedProgram:
    """The names of edge e's moves are `names[code]`, for the next multiplicity[e] of move_codes from first_codes[e]."""

    def __init__(self, program: Program, max_memory: str | int | None = None) -> None:
        rule_checks.check_first_moves(program)
        self.listing = listing = Listing(program, max_memory)
        rule_checks.check_steady(listing)
        self.merge_check = rule_checks.check_merges(listing)
        rule_checks.check_scores(listing)
        self.has_twins = program.is_impartial and rule_checks.check_impartial(listing)
        self.names = sorted(listing.names, key=in_reading_order)
        movers, outcomes, move_counts = map(np.array, (listing.movers, listing.outcomes, listing.move_counts))
        stuck = (outcomes == UNFINISHED) & (move_counts == 0)
        move_counts[len(listing.first_moves) - 1 :] = 0  # in the states that `depth` cuts off
        graph = GameGraph(*self._join_moves(move_counts), movers, outcomes)
        as_puzzle = replace(graph, outcomes=np.where(stuck, SIGNS["draw"], outcomes))
        as_game = replace(graph, outcomes=np.where(stuck, -movers, outcomes))
        self.is_puzzle = self._is_puzzle(as_puzzle, as_game) if program.puzzle is None else program.puzzle
        self.graph = as_puzzle if self.is_puzzle else as_game
        # The further columns of `values` that this game has. One that it can't be given is None.
        self.further: dict[str, Array | None] = {}
        if program.is_impartial:
            self.further["grundy"] = nim_values(self.graph) if listing.is_complete else None
        if listing.scores:
            self.further["score"] = best_scores(self.graph, self._final_scores()) if listing.is_complete else None

    def _final_scores(self) -> Array:
        """Returns the score of each ending, by state. They are whole numbers if they all can be."""
        scores = np.zeros(self.graph.states)
        scores[list(self.listing.scores)] = list(map(float, self.listing.scores.values()))
        return scores if (scores % 1).any() else scores.astype(np.int64)

    def twins(self, ids: Array) -> Array:
        """Returns the state that has each one's position and the other player to move, or -1 if play reaches none."""
        turns = map(self.listing.turn_of, ids.tolist())
        found = (self.listing.id_of(Turn(position, opponent(player))) for position, player in turns)
        return np.array([-1 if state is None else state for state in found], np.int64)

    def _is_puzzle(self, as_puzzle: GameGraph, as_game: GameGraph) -> bool:
        """Decides it for a class that does not say. X has lost when stuck in a game, but not in a puzzle."""
        program = self.listing.program
        if program.alternates or (as_game.movers == SIGNS["O"]).any():
            return False
        can_be_stuck = (as_puzzle.outcomes != as_game.outcomes).any()
        if can_be_stuck and self.listing.is_complete and as_puzzle.values[0] != as_game.values[0]:
            raise RulesError(
                f"{program.name}: it is never O's turn, and X can be left without a move. As a puzzle it has no "
                "solution, and as a game for two it is a win for O.",
                "Say which it is in the class: puzzle = True, or puzzle = False.",
            )
        return True

    def _join_moves(self, move_counts: Array) -> tuple[Array, Array, Array]:
        """Returns the compressed rows. Moves from one state to the same other make one edge.

        A state's edges are in order of their first names.
        """
        listing, states = self.listing, len(move_counts)
        ranks = np.argsort([listing.names[name] for name in self.names]).astype(np.int32)
        codes, targets = ranks[np.asarray(listing.move_codes)], np.asarray(listing.targets)
        sources = np.repeat(np.arange(states), move_counts)
        by_name = np.argsort(sources * len(ranks) + codes, kind="stable")
        codes, targets = codes[by_name], targets[by_name]
        pairs = sources * states + targets
        by_pair = np.argsort(pairs, kind="stable")
        starts = np.flatnonzero(np.diff(pairs[by_pair], prepend=-1))
        in_order = np.argsort(by_pair[starts], kind="stable")
        firsts = by_pair[starts[in_order]]
        self.move_codes, self.first_codes = codes[by_pair], starts[in_order]
        multiplicity = np.diff(starts, append=len(pairs))[in_order].astype(np.int32)
        return offsets(np.bincount(sources[firsts], minlength=states)), targets[firsts], multiplicity
