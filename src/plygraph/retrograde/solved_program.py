"""A game in Python, listed, checked and solved."""

from functools import cached_property

import numpy as np

from plygraph.game.outcomes import SIGNS, UNFINISHED
from plygraph.game.python.mistakes import RulesError
from plygraph.game.python.program import Program
from plygraph.game.python.texts import in_reading_order
from plygraph.retrograde import edge_lists, rule_checks
from plygraph.retrograde.costs import CHANCE_STATES
from plygraph.retrograde.edge_lists import Edges, Routes
from plygraph.retrograde.listing import Listing
from plygraph.runtime.arrays import Array


class SolvedProgram:
    def __init__(self, program: Program, max_memory: str | int | None = None) -> None:
        rule_checks.check_first_moves(program)
        self.listing = listing = Listing(program, max_memory)
        rule_checks.check_steady(listing)
        self.merge_check = rule_checks.check_merges(listing)
        self.movers, move_counts = np.array(listing.movers), np.array(listing.move_counts)
        self.outcomes = np.array(listing.outcomes)
        stuck = (self.outcomes == UNFINISHED) & (move_counts == 0)
        move_counts[len(listing.first_moves) - 1 :] = 0
        self.names = sorted(listing.names, key=in_reading_order)
        self._join_moves(move_counts)
        self.is_puzzle = self._is_puzzle(stuck) if program.puzzle is None else program.puzzle
        self.outcomes[stuck] = SIGNS["draw"] if self.is_puzzle else -self.movers[stuck]

    def _is_puzzle(self, stuck: Array) -> bool:
        """Decides it for a class that does not say. X has lost when stuck in a game, but not in a puzzle."""
        program = self.listing.program
        if program.alternates or (self.movers == SIGNS["O"]).any():
            return False
        if stuck.any() and self.listing.is_complete:
            readings = (np.where(stuck, SIGNS[outcome], self.outcomes) for outcome in ("draw", "O"))
            as_puzzle, as_game = (edge_lists.wins(self.edges, self.movers, outcomes)[0][0] for outcomes in readings)
            if as_puzzle != as_game:
                raise RulesError(
                    f"{program.name}: it is never O's turn, and X can be left without a move. As a puzzle it has no "
                    "solution, and as a game for two it is a win for O.",
                    "Say which it is in the class: puzzle = True, or puzzle = False.",
                )
        return True

    def _join_moves(self, move_counts: Array) -> None:
        """Moves from one state to the same other make one edge. A state's edges are in order of their first names."""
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
        # The names of edge e's moves are the next multiplicity[e] of move_codes, from first_codes[e].
        self.move_codes, self.first_codes = codes[by_pair], starts[in_order]
        multiplicity = np.diff(starts, append=len(pairs))[in_order].astype(np.int32)
        first_edges = np.concatenate([[0], np.cumsum(np.bincount(sources[firsts], minlength=states))])
        self.edges = Edges(first_edges, targets[firsts], multiplicity)

    @cached_property
    def plies(self) -> Array:
        return np.repeat(np.arange(len(self.listing.sizes), dtype=np.int32), self.listing.sizes)

    @cached_property
    def is_layered(self) -> bool:
        return bool((self.plies[self.edges.target] > self.plies[self.edges.source]).all())

    @cached_property
    def order(self) -> list[int] | None:
        """None if there is a cycle."""
        return edge_lists.forward_order(self.edges)

    @cached_property
    def evaluations(self) -> tuple[Array, Array]:
        """Each state's value, and the moves left, which are -1 for a draw if there is a cycle."""
        values, lengths = edge_lists.wins(self.edges, self.movers, self.outcomes)
        if self.order is not None and not values.all():
            lengths = edge_lists.with_longest_draws(self.edges, self.order, values, lengths)
        return values, lengths

    @cached_property
    def routes(self) -> Routes | None:
        return None if self.order is None else edge_lists.routes(self.edges, self.order)

    @cached_property
    def chances(self) -> Array | None:
        """[state, (X wins, O wins, neither)] in random play, if they can be found exactly."""
        if self.order is not None:
            return edge_lists.chances_without_cycles(self.edges, self.order, self.outcomes)
        values = self.evaluations[0]
        if (values == values[0]).all() and np.isin(self.outcomes, (values[0], UNFINISHED)).all():
            # Play can always reach an ending of this kind, and can reach no other. Or it can reach no win at all.
            return np.broadcast_to(values[0] == np.array([SIGNS["X"], SIGNS["O"], SIGNS["draw"]]), (len(values), 3))
        if len(values) > CHANCE_STATES:
            return None
        from plygraph.retrograde import random_play

        return random_play.chances(random_play.matrix(*self.edges), self.outcomes)
