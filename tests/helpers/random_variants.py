"""Seeded random variants, which between them use every key."""

import math
import random

import plygraph
from tests.helpers import brute_force

# Wrapped grids are 3 or more across, as narrower ones have side-keeping permutations that are no motions.
GRIDS = [[2, 3], [3, 3], [2, 4], [4, 2], [1, 6], [2, 2, 2], [7], [3, 2]]
WRAPPED = [([3, 3], wrap) for wrap in ("cylinder", "mobius", "torus", "klein", "projective")] + [([2, 4], "mobius")]


def random_board(chooser):
    if chooser.random() < 0.4:
        count = chooser.randint(3, 7)
        lengths = [chooser.choice((1, 2, 2, 3, 3, 3, 3, 3, 4)) for _ in range(chooser.randint(1, 6))]
        return {
            "cells": count,
            chooser.choice(["lines"] * 5 + ["x_lines"]): [
                chooser.sample(range(1, count + 1), min(n, count)) for n in lengths
            ],
        }, count
    sides, wrap = chooser.choice(WRAPPED) if chooser.random() < 0.3 else (chooser.choice(GRIDS), "none")
    keys = {"grid": sides, "k": chooser.randint(2, min(max(sides), 4)), "wrap": wrap}
    if len(sides) == 2 and chooser.random() < 0.2:
        keys = {
            "grid": sides,
            "wrap": wrap,
            "shapes": chooser.sample(["XX/X.", "XX./.XX", "X.X", "X./.X", "XXX/X.."], 2),
        }
    elif chooser.random() < 0.2:
        keys["directions"] = chooser.choice(["sides", "sides", "none"])
    if len(sides) == 2 and chooser.random() < 0.35:
        keys["gravity"] = True
    return keys, math.prod(sides)


def with_bans_at_the_feet(keys):
    """With gravity, a ban on any other cell is refused."""
    if not (keys.get("gravity") and "banned_openings" in keys):
        return keys
    rules = brute_force.Rules(keys | {"banned_openings": [], "symmetry": "none"})
    feet = {int(rules.name(move).partition("=")[0]) for move in rules.moves(rules.start)}
    return keys | {"banned_openings": sorted(feet.intersection(keys["banned_openings"]))}


def random_variant(seed):
    chooser = random.Random(seed)
    while True:
        keys, count = random_board(chooser)
        cells = range(1, count + 1)
        options = {
            "holes": chooser.sample(cells, chooser.randint(1, 2)),
            "banned_openings": chooser.sample(cells, chooser.randint(1, count - 1)),
            "add_lines": [chooser.sample(cells, 3)],
            "turns": chooser.choice(["thue-morse", "XOOX", "OX", "X", "O", "XXO", "OOXXX", "X(OOXX)", "OO(XO)"]),
            "goal": chooser.choice(["misere", "misere", "maker-breaker", "avoider-enforcer", "most-lines"]),
            "depth": chooser.randint(0, count),
            "symmetry": chooser.choice(["none", "full"] if count < 9 else ["none"]),
        }
        keys |= {key: value for key, value in options.items() if chooser.random() < 0.3}
        lines = sorted(map(sorted, brute_force.Rules(keys | {"symmetry": "none", "x_lines": []}).lines))
        if chooser.random() < 0.3 and "x_lines" not in keys:
            marks = chooser.choice(["shared", "either"] if count < 9 else ["shared"])
            goals = ["normal", "misere", "maker-breaker"][: 2 + (marks == "either")]
            keys |= {"marks": marks, "goal": chooser.choice(goals)}
        else:
            own = {key: [chooser.sample(cells, chooser.randint(2, 3))] for key in ("x_lines", "o_lines")}
            keys = {key: value for key, value in own.items() if chooser.random() < 0.2} | keys
        if lines and chooser.random() < 0.3:
            keys["remove_lines"] = [[cell + 1 for cell in chooser.choice(lines)]]
        keys = with_bans_at_the_feet(keys)
        rules = brute_force.Rules(keys | {"symmetry": "none"})
        board, played = rules.start, []
        if not rules.lines or not rules.moves(board):
            continue
        while rules.moves(board) and chooser.random() < (0.6 if played else 0.3):
            cell, child = chooser.choice(sorted(rules.moves(board).items()))
            played, board = [*played, f"{rules.mover(board)}{rules.name(cell)}"], child
        return keys | {"start": " ".join(chooser.sample(played, len(played)))}


def larger_variant(seed):
    """Of 10 to 16 cells, where the lemmas have room to matter, and mostly under the rules that allow them."""
    chooser = random.Random(seed)
    while True:
        if chooser.random() < 0.5:
            count, sizes = chooser.randint(10, 13), chooser.choice([(3,), (3, 4), (3, 4, 4, 5), (2, 3, 3, 3, 4, 4)])
            lines = [chooser.sample(range(1, count + 1), chooser.choice(sizes)) for _ in range(chooser.randint(4, 16))]
            keys = {"cells": count, "lines": lines}
        else:
            rows, columns = chooser.choice([(3, 4), (4, 3), (4, 4), (3, 5), (2, 6), (5, 3)])
            count, keys = rows * columns, {"grid": [rows, columns], "k": chooser.choice([3, 3, 4])}
            keys |= chooser.choice([{}, {}, {"gravity": True}, {"wrap": chooser.choice(["torus", "mobius"])}])
        options = {
            "holes": chooser.sample(range(1, count + 1), 1),
            "banned_openings": chooser.sample(range(1, count + 1), count // 2),
            "turns": chooser.choice(["OX", "OX", "XOOX", "thue-morse"]),
            "goal": chooser.choice(["maker-breaker", "maker-breaker", "misere"]),
        }
        keys |= {key: value for key, value in options.items() if chooser.random() < 0.3}
        keys = with_bans_at_the_feet(keys)
        if keys.get("goal") == "misere" and count > 12:
            continue
        try:
            game = plygraph.Variant(**keys).definition.game
        except plygraph.VariantError:
            continue
        position, played = game.start, []
        for _ in range(chooser.choice([0, 0, 1, 2, 3, 4])):
            if legal := game.legal(position):
                cell = chooser.choice(legal)
                played.append(game.mover_at(position.ply) + game.names[cell])
                position = game.after(position, cell)
        return keys, played
