"""The engine against the brute-force solver, on seeded random variants that use every key."""

import itertools
import random
from collections import Counter

import pytest

import plygraph
from tests.helpers import brute_force
from tests.helpers.expected import assert_matches
from tests.helpers.parameters import indexes, slow_but
from tests.helpers.random_variants import random_variant

pytestmark = pytest.mark.filterwarnings("ignore:with .turns")


@pytest.mark.parametrize("seed", slow_but(range(50), range(160)))
@pytest.mark.quick_cases(20)
def test_every_row_agrees_in_both_indexes(seed, replan):
    keys = random_variant(seed)
    rules, summary, facts = brute_force.solve(keys)
    for index in indexes(keys):
        replan(index=index)
        graph = plygraph.solve(plygraph.Variant(**keys), threads=1)
        assert_matches(graph.summary, summary)
        states = graph.states.astype(object).where(graph.states.notna(), None).to_dict("records")
        assert [row["id"] for row in states] == list(range(summary["states"]))
        assert len({facts[row["board"]]["state"] for row in states}) == summary["states"]
        for row in states:
            fact = facts[row["board"]]
            assert row["to_move"] == (None if fact["outcome"] else rules.mover(row["board"]))
            assert_matches(row, {key: fact[key] for key in fact if key in row})
        assert len(graph.edges) == summary["edges"]
        for source, target, cell, multiplicity, *mark, move in graph.edges.itertuples(index=False):
            assert move == "=".join([cell, *mark])
            children, state = rules.moves(states[source]["board"]), facts[states[target]["board"]]["state"]
            assert facts[{rules.name(m): c for m, c in children.items()}[move]]["state"] == state
            assert Counter(facts[child]["state"] for child in children.values())[state] == multiplicity


@pytest.mark.parametrize("seed", slow_but(range(160, 175), range(160, 200)))
def test_moves_are_for_the_board_as_typed(seed):
    keys = {key: value for key, value in random_variant(seed).items() if key != "depth"}
    rules, _, facts = brute_force.solve(keys)
    chooser, graph = random.Random(seed), plygraph.solve(plygraph.Variant(**keys))
    board, played = rules.start, []
    while True:
        children = {rules.name(cell): facts[child] for cell, child in rules.moves(board).items()}
        keeps = {cell: child["value"] == facts[board]["value"] for cell, child in children.items()}
        on_time = facts[board]["plies_to_end"] - 1
        expected = [
            (*cell.split("="), c["value"], c["plies_to_end"], keeps[cell], keeps[cell] and c["plies_to_end"] == on_time)
            for cell, c in children.items()
        ]
        moves = graph.moves(played)
        assert list(moves.drop(columns="move").itertuples(index=False)) == expected
        assert moves.move.tolist() == list(children)
        assert graph.state(played) == graph.state(board)
        assert rules.state(graph.states.board[graph.state(board)]) == rules.state(board)
        if not children:
            break
        cell, child = chooser.choice(sorted(rules.moves(board).items()))
        played, board = [*played, f"{rules.mover(board)}{rules.name(cell)}"], child


@pytest.mark.parametrize("seed", slow_but(range(200, 220), range(200, 260)))
def test_a_start_is_accepted_exactly_when_play_reaches_it(seed):
    keys = {key: value for key, value in random_variant(seed).items() if key not in ("depth", "start")}
    rules, _, facts = brute_force.solve(keys | {"symmetry": "none"})
    chooser = random.Random(seed)
    playable = [cell for cell in range(rules.count) if cell not in rules.holes]
    for _ in range(25):
        board = rules.empty
        for cell in chooser.sample(playable, chooser.randint(1, len(playable))):
            mark = rules.mover(board) if rules.marks == "own" else chooser.choice("XXXO")
            board = board[:cell] + mark + board[cell + 1 :]
        try:
            accepted = bool(plygraph.Variant(**keys, start=board))
        except plygraph.VariantError:
            accepted = False
        assert accepted == (board in facts), board


def test_the_random_variants_cover_every_key_of_a_game():
    used = {key for seed in range(160) for key, value in random_variant(seed).items() if value not in ("", "none")}
    assert used == {
        *("grid", "k", "wrap", "gravity", "lines", "cells", "holes", "add_lines", "remove_lines"),
        *("turns", "goal", "banned_openings", "start", "depth", "symmetry"),
        *("directions", "shapes", "x_lines", "o_lines", "marks"),
    }


@pytest.mark.parametrize(
    ("tiling", "lines"),
    [
        # Two opposite faces of the cube, and any third.
        ([4, 3], [[*pair, c] for pair in ([1, 6], [2, 4], [3, 5]) for c in range(1, 7) if c not in pair]),
        ([6, 3], [[1, 7, 4], [2, 7, 5], [3, 7, 6]]),
        ([4, 4], [[1, 2, 3], [3, 4, 5], [5, 6, 7], [7, 8, 1], *([c, 9, c + 4] for c in range(1, 5))]),
    ],
)
def test_a_tiling_plays_as_its_lines_typed_by_hand(tiling, lines):
    rules = {"turns": "XOOX", "goal": "misere", "holes": [2], "symmetry": "none"}
    _, summary, facts = brute_force.solve({"cells": max(map(max, lines)), "lines": lines, **rules})
    graph = plygraph.solve(plygraph.Variant(tiling=tiling, rings=2 if tiling == [4, 3] else 1, **rules))
    assert_matches(graph.summary, summary)
    assert dict(zip(graph.states.board, graph.states.value, strict=True)) == {b: facts[b]["value"] for b in facts}


UNLABELLED = ("line_count", "positions", "value", "plies_to_end", "games_x", "games_o", "games_draw", "p_x", "p_o")


def wheel(p):
    """A p-gon with p round it, three at each corner. A rim cell's other sides face nothing."""
    return [[p, (i + 1) % p, *[-1] * (p - 3), (i - 1) % p] for i in range(p)] + [list(range(p))]


@pytest.mark.parametrize("directions", ["sides", "bent"])
@pytest.mark.parametrize("k", [2, 3, 4])
@pytest.mark.parametrize("tiling", [(4, 3), (3, 4), (5, 3), (6, 3), (7, 3), (8, 3)])
def test_a_tiling_plays_as_its_faces_do(tiling, k, directions):
    rings = wheel(tiling[0]) if tiling[0] > 5 else brute_force.solid(*tiling)
    lines = [[cell + 1 for cell in line] for line in brute_force.ring_lines(rings, k, directions)]
    rules = random.Random(k * tiling[0]).choice([{}, {"goal": "misere"}, {"turns": "X(OOXX)"}, {"marks": "shared"}])
    rules |= {"symmetry": "none"} | ({"marks": "shared"} if len(rings) > 9 else {})
    keys = {"tiling": tiling, "k": k, "directions": directions, **rules}
    if not lines:
        with pytest.raises(plygraph.VariantError, match="no lines"):
            plygraph.Variant(**keys)
        return
    _, summary, _ = brute_force.solve({"cells": len(rings), "lines": lines, **rules})
    assert_matches(plygraph.solve(plygraph.Variant(**keys)).summary, {key: summary[key] for key in UNLABELLED})


@pytest.mark.parametrize("seed", range(12))
def test_a_graph_plays_as_its_cliques_do(seed):
    chooser = random.Random(seed)
    edges = chooser.sample([f"{a}-{b}" for a, b in itertools.combinations("pqrst", 2)], 7)
    keys = {"graph": edges, "k": chooser.choice([2, 3, 3, 3])}
    keys |= chooser.choice([{}, {"goal": "misere"}, {"goal": "maker-breaker"}, {"marks": "shared"}])
    _, summary, _ = brute_force.solve(keys)
    summary["good_openings"] = [edges[int(number) - 1].replace("-", "") for number in summary["good_openings"]]
    assert_matches(plygraph.solve(plygraph.Variant(**keys)).summary, summary)
