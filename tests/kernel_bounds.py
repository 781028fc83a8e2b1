"""Puts every kernel through wide, deep and empty games, with every index checked. `.ci/bounds` runs this file.

The tests of each class must between them run every kernel, which its last test checks. The file's name keeps it out of
an ordinary run of pytest.
"""

import itertools
import math
import os

import numpy as np
import pytest

import plygraph
from plygraph.figures.balloon.kernels import adopt_in_clusters
from plygraph.proof.kernels.cellsets import get, put, size
from plygraph.proof.kernels.table import BUCKET, merge
from plygraph.support.compiler import inlined_kernel, inner_kernel, kernel, lean_kernel, record_type
from tests.helpers import brute_force, brute_moving, checked_kernels
from tests.helpers.expected import assert_matches
from tests.helpers.parameters import indexes
from tests.helpers.proofs import prove
from tests.helpers.shapes import Broom, Chain, Fan

KERNELS = checked_kernels.every_kernel()
SCORED = {"grid": [3, 3], "goal": "most-lines"}
MISERE = {"grid": [3, 3], "goal": "misere"}  # which X draws by a mirror
pytestmark = pytest.mark.filterwarnings("ignore:Cannot cache compiled function")  # as numba says of unoptimised code


def store(array, index, number):
    array[index] = number


def copy_set(work, source, target):
    put(work.sets, target, get(work.sets, source))
    work.sizes[0] = size(get(work.sets, 0))


@pytest.fixture(scope="module", autouse=True)
def flags():
    cache = os.environ.get("NUMBA_CACHE_DIR")
    assert os.environ.get("NUMBA_BOUNDSCHECK") == "1" and cache, "run this file with .ci/bounds"
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield checked_kernels.install(monkeypatch, [*KERNELS, *map(checked_kernels.name_of, (store, copy_set))])


@pytest.fixture(scope="class", autouse=True)
def not_run(flags):
    """Returns a function that lists the kernels which no test of this class has run."""
    for flag in flags.values():
        flag[0] = 0
    return lambda: [name for name in KERNELS if not flags[name][0]]


def called_from_a_kernel(inner):
    return lean_kernel(lambda array, index, number: inner(array, index, number))


class TestTheChecks:
    @pytest.mark.parametrize("kind", [kernel, lean_kernel, inner_kernel, inlined_kernel])
    def test_every_kind_of_kernel_is_checked(self, kind):
        compiled, array = called_from_a_kernel(kind(store)), np.zeros(5, np.int8)
        compiled(array[1:4], 2, 127)
        for index, number, error in ((3, 1, IndexError), (-1, 1, IndexError), (0, 128, OverflowError)):
            with pytest.raises(error):
                compiled(array[1:4], index, number)
        assert array.tolist() == [0, 0, 0, 127, 0]

    @pytest.mark.parametrize(("source", "target"), [(3, 0), (0, 3), (-1, 0), (0, -1)])
    def test_sets_of_cells_in_a_record_are_checked(self, source, target):
        work = np.zeros(1, record_type({"sets": (np.uint64, (3, 4)), "sizes": (np.int64, 8)}))[0]
        work["sets"][2] = 7
        compiled = lean_kernel(copy_set)
        compiled(work, 2, 0)
        assert work["sizes"][0] == 12
        with pytest.raises(IndexError):
            compiled(work, source, target)

    def test_kernels_of_every_kind_are_found(self):
        some = ("figures.balloon.kernels.fan_out", "solvers.retrograde.kernels._slot", "proof.kernels.threats._extend")
        assert {f"plygraph.{name}" for name in some} <= set(KERNELS)


def assert_solved_as_by_brute_force(keys, replan):
    _, summary, facts = brute_force.solve(keys)
    for index in indexes(keys):
        replan(index=index)
        graph = plygraph.solve(plygraph.Variant(**keys), threads=1)
        assert_matches(graph.summary, summary)
        assert len(graph.edges) == summary["edges"]
        for state in graph.states.itertuples():
            assert_matches(state._asdict(), {key: facts[state.board][key] for key in ("value", "plies_to_end", "p_x")})


def assert_moved_as_by_brute_force(cells, lines, pieces, misere=False, **keys):
    """The pieces may go anywhere."""
    solved = brute_moving.Solved(range(1, cells + 1), {"X": lines, "O": lines}, pieces, "anywhere", misere)
    goal = "misere" if misere else "normal"
    variant = plygraph.Variant(
        cells=cells, lines=lines, pieces=pieces, moving="anywhere", goal=goal, symmetry="none", **keys
    )
    graph = plygraph.solve(variant, threads=1)
    assert (len(graph.states), len(graph.edges)) == (len(solved.moves), sum(map(len, solved.moves.values())))
    assert graph.summary["value"] == solved.value(solved.start)[0]


def proved_value(**keys):
    """Returns the value, once the checker has accepted its proof."""
    proof = prove(**keys)
    proof.check()
    return proof.summary["value"]


def measures(game):
    return plygraph.compare([game], measures=True).iloc[0]


def assert_balloons_keep_states_apart(game, states):
    graph = plygraph.solve(game)
    for kind in ("balloon", "balloon3d"):
        places = graph.layout(kind)
        assert len(places.drop_duplicates()) == states and np.isfinite(places.to_numpy()).all()


def pairs(cells):
    return [list(pair) for pair in itertools.combinations(range(1, cells + 1), 2)]


class TestWideGames:
    def test_a_state_with_4000_moves(self):
        assert_balloons_keep_states_apart(Fan(4000), 4002)
        # Half of the first moves end the game, and the others lose after one more.
        expected = {"mean_length": 1.5, "blunder_rate": 1 / 3, "essential_states": 4, "foresight_x": 1}
        assert_matches(measures(Fan(4000)), expected)

    def test_4000_moves_after_the_first_plies(self):
        assert_balloons_keep_states_apart(Broom(handle=3, width=4000, bristle=2), 4 + 2 * 4000)

    @pytest.mark.parametrize(
        ("keys", "edges", "moves"),
        [({"marks": "either", "symmetry": "none"}, 128, 128), ({"wrap": "torus"}, 1, 64)],
    )
    def test_the_most_moves_that_the_engine_allows(self, keys, edges, moves):
        found = plygraph.solve(plygraph.Variant(grid="8x8", k=4, depth=1, **keys)).edges
        assert (len(found), found.multiplicity.sum(), found.multiplicity.min()) == (edges, moves, moves // edges)

    @pytest.mark.parametrize("index", ["key", "block"])
    @pytest.mark.parametrize(
        ("keys", "cells"), [({"grid": "5x6", "k": 4, "wrap": "torus"}, 30), ({"graph": "K8", "k": 3}, 28)]
    )
    def test_the_most_cells_of_the_block_index_and_a_group_of_40320(self, keys, cells, index, replan):
        replan(index=index)
        graph = plygraph.solve(plygraph.Variant(depth=4, **keys), threads=1)
        positions = [math.comb(cells, ply) * math.comb(ply, ply // 2) for ply in range(5)]
        assert graph.states.groupby("ply").positions.sum().tolist() == positions
        assert graph.edges.query("source == 0").multiplicity.sum() == cells

    def test_a_game_in_which_every_pair_is_a_line(self, replan):
        assert_solved_as_by_brute_force({"cells": 12, "lines": pairs(12), "symmetry": "none"}, replan)

    def test_a_heuristic_among_64_moves(self):
        variant = plygraph.Variant(cells=64, lines=[[cell] for cell in range(1, 65)], symmetry="none")
        assert plygraph.solve(variant).heuristic(["win"])["safe"]

    def test_pieces_on_64_cells(self):
        assert_moved_as_by_brute_force(64, [[1], [64]], 1, misere=True)

    @pytest.mark.parametrize(
        "keys",
        [
            {"grid": "8x8", "k": 3},
            {"grid": "16x16", "k": 3},
            {"cells": 200, "lines": pairs(200), "symmetry": "none"},  # 19,900 lines
            {"cells": 256, "lines": [[256]], "marks": "either", "symmetry": "none"},  # 512 moves
        ],
    )
    def test_proofs_of_wins(self, keys):
        assert proved_value(**keys) == "X"

    def test_proofs_by_the_defenders_lemmas(self):
        assert proved_value(grid="5x5", k=5) == "draw"  # Hales and Jewett
        assert proved_value(grid="4x4", k=4, gravity=True) == "draw"  # Tromp
        # Round a ring of 64, each line of four has its first two cells as a pair.
        ring = [[(first + step) % 64 + 1 for step in range(4)] for first in range(0, 64, 2)]
        assert proved_value(cells=64, x_lines=ring, symmetry="none") == "draw"
        # X takes the centre of an odd row, and then answers each move with its opposite until there is a win.
        assert proved_value(grid="1x255", k=3, marks="shared") == "X"
        assert proved_value(**SCORED) == brute_force.solve(SCORED)[1]["value"]
        assert proved_value(**MISERE) == brute_force.solve(MISERE)[1]["value"]
        assert proved_value(base="hex", hexagons="4x5") == "X"  # the player with less far to go wins (Shannon)

    def test_a_table_takes_more_entries_than_it_holds(self):
        entries = np.random.default_rng(0).integers(-(2**63), 2**63, (4000, 2))
        table = np.zeros((2, BUCKET, 2), np.int64)
        merge(entries, table)
        assert set(map(tuple, table.reshape(-1, 2).tolist())) <= set(map(tuple, entries.tolist()))

    def test_every_kernel_was_run(self, not_run):
        assert not_run() == []


class TestDeepGames:
    def test_a_chain_of_1000_states(self):
        assert_balloons_keep_states_apart(Chain(999), 1000)
        assert_matches(measures(Chain(999)), {"mean_length": 999.0, "essential_states": 1000})

    def test_the_most_plies_that_the_engine_allows(self):
        graph = plygraph.solve(plygraph.Variant(grid="64x1", k=2, gravity=True))
        assert_matches(graph.summary, {"states": 65, "value": "draw", "plies_to_end": 64, "p_draw": 1.0})
        assert len(graph.edges) == 64 and graph.heuristic(["win"])["safe"]

    @pytest.mark.parametrize("turns", ["XO", "XOOX", "OOOOOOOOX", "X"])
    def test_a_board_that_fills(self, turns, replan):
        assert_solved_as_by_brute_force({"grid": [3, 3], "turns": turns}, replan)

    def test_pieces_that_move_for_long(self):
        assert_matches(plygraph.solve("vanishing").summary, {"value": "X", "plies_to_end": 13})

    @pytest.mark.parametrize("misere", [False, True])
    @pytest.mark.parametrize("depth", [4, 5])
    def test_pieces_whose_play_ends_at_the_depth(self, depth, misere):
        """O's second mark always makes a line, so the states after a slide have no slots."""
        variant = plygraph.Variant(
            cells=7,
            o_lines=pairs(7),
            pieces=2,
            moving="anywhere",
            goal="misere" if misere else "normal",
            symmetry="none",
            depth=depth,
        )
        graph = plygraph.solve(variant)
        assert graph.summary["value"] == ("X" if misere else "O")
        assert (len(graph.states), len(graph.edges)) == (1 + 7 + 42 + 105 + 210, 7 + 7 * 6 + 42 * 5 + 105 * 4)

    @pytest.mark.parametrize("cells", [64, 256])
    def test_a_proof_that_fills_the_board(self, cells):
        """In one column, X takes every second cell from the foot, and so O takes the top."""
        keys = {"grid": [cells, 1], "gravity": True, "directions": "none", "add_lines": [[1]]}
        assert proved_value(**keys) == "O"
        assert proved_value(**keys, goal="misere") == "X"
        assert proved_value(**keys, goal="most-lines") == "O"

    def test_lines_that_cross_until_the_board_is_full(self):
        assert proved_value(base="y", hexagons="triangle 4") == "X"  # by stealing, as it is never drawn

    def test_a_mirror_that_lasts_until_the_board_is_full(self):
        assert proved_value(**SCORED) == brute_force.solve(SCORED)[1]["value"]

    def test_a_bucket_keeps_the_entry_that_took_most_work(self):
        data = np.array([1 << 60 | 1 << 40 | (60 if number == 0 else 1) for number in range(5000)])
        entries, table = np.column_stack([np.arange(1, 5001) ^ data, data]), np.zeros((1, BUCKET, 2), np.int64)
        merge(entries, table)
        assert entries[0].tolist() in table[0].tolist()

    @pytest.mark.parametrize("cells", [64, 256])
    def test_a_proof_that_pairs_every_cell(self, cells):
        lines = [[cell, cell + 1] for cell in range(1, cells, 2)]
        assert proved_value(cells=cells, x_lines=lines, symmetry="none") == "draw"

    @pytest.mark.parametrize("cells", [63, 255])
    def test_a_run_of_threats_across_the_board(self, cells):
        """Each odd cell in turn threatens the even one before it, and the last threatens two."""
        lines = [[2, 3], *([cell, cell + 1, cell + 2] for cell in range(3, cells - 1, 2)), [cells, 1]]
        assert proved_value(cells=cells, x_lines=lines, symmetry="none") == "X"

    @pytest.mark.parametrize("keys", [{"grid": [3, 3], "goal": "misere"}, {"grid": [3, 4]}, {"grid": [3, 3]}])
    def test_proofs_to_the_end_of_play(self, keys):
        for further in ({}, {"gravity": True}):
            assert (
                proved_value(**keys, **further) == plygraph.solve(plygraph.Variant(**keys, **further)).summary["value"]
            )

    def test_every_kernel_was_run(self, not_run):
        assert not_run() == []


class TestEmptyGames:
    @pytest.mark.parametrize("counters", [0, 1])
    def test_a_game_in_python(self, counters):
        assert_balloons_keep_states_apart(Chain(counters), counters + 1)
        assert_matches(measures(Chain(counters)), {"mean_length": float(counters), "essential_states": counters + 1})

    @pytest.mark.parametrize(
        "keys",
        [
            {"grid": [3, 3], "start": "X1 O4 X2 O5 X3"},
            {"grid": [3, 3], "start": "X1 O2 X3 O5 X4 O6 X8 O7 X9"},
            {"grid": [1, 1], "k": 1},
            {"grid": [1, 2], "k": 1},
            {"grid": [1, 3], "holes": [2]},
        ],
    )
    def test_a_board_with_no_moves_or_no_lines(self, keys, replan):
        assert_solved_as_by_brute_force(keys, replan)
        assert proved_value(**keys) == brute_force.solve(keys)[1]["value"]

    def test_pieces_that_never_move(self):
        assert_moved_as_by_brute_force(3, [[1], [2], [3]], 1)
        graph = plygraph.solve(plygraph.Variant(grid="3x3", pieces=3, start="X1 O4 X2 O5 X3"))
        assert (graph.summary["value"], len(graph.states), len(graph.edges)) == ("X", 1, 0)

    def test_a_heuristic_with_no_choice(self):
        assert plygraph.solve(plygraph.Variant(grid="1x1", k=1)).heuristic(["win"], "X")["safe"]

    def test_arrays_with_nothing_in_them(self):
        table, none = np.zeros((1, BUCKET, 2), np.int64), np.empty(0, np.int64)
        merge(np.empty((0, 2), np.int64), table)
        adopt_in_clusters(np.zeros(2, np.int64), none, np.empty(0), none)
        assert not table.any()

    def test_every_kernel_was_run(self, not_run):
        """An inner kernel of the search needs a move to work on."""
        assert [name for name in not_run() if not KERNELS[name].targetoptions.get("no_cpython_wrapper")] == []
