"""Small games in Python, and slow solvers for any such game."""

import itertools
import random

import networkx as nx
import numpy as np

import plygraph
from tests.helpers import brute_moving

OTHER = {"X": "O", "O": "X"}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def put(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


class Flat(plygraph.Rules):
    start = "." * 9

    def moves(self, position, player):
        return {str(cell + 1): put(position, cell, player) for cell in range(9) if position[cell] == "."}

    def outcome(self, position, player):
        made = {position[a] for a, b, c in LINES if position[a] == position[b] == position[c] != "."}
        return made.pop() if made else None if "." in position else "draw"

    def canonical(self, position):
        images = [position]
        for _ in range(3):
            images.append("".join(images[-1][cell] for cell in (6, 3, 0, 7, 4, 1, 8, 5, 2)))
        return min(*images, *(image[6:] + image[3:6] + image[:3] for image in images))


class Random(plygraph.Rules):
    """Any graph, with any turns. Several moves may lead to one position."""

    start = 0

    def __init__(self, seed):
        chance, size = random.Random(seed), 14
        self.turns = chance.choices("XO" if seed % 5 else "X", k=size)
        self.puzzle = not seed % 5
        self.ends = {node: chance.choice(["X", "O", "draw"]) for node in chance.sample(range(5, size), 3)}
        onward = [range(size) if seed % 2 else range(node + 1, size) for node in range(size)]
        self.next = [chance.choices(own, k=chance.randint(n < 5, 3)) if own else [] for n, own in enumerate(onward)]

    def to_move(self, position):
        return self.turns[position]

    def moves(self, position, player):
        return {f"m{number}": node for number, node in enumerate(self.next[position])}

    def outcome(self, position, player):
        return self.ends.get(position)


def slowly(rules):
    """Each position's outcome, its wins within n moves for growing n, and its chances by long iteration."""
    graph = nx.DiGraph([(a, b) for a, own in enumerate(rules.next) if a not in rules.ends for b in own])
    nodes = {0, *nx.descendants(graph, 0)}
    ends = {n: "draw" if rules.puzzle else OTHER[rules.turns[n]] for n in nodes if not rules.next[n]} | rules.ends
    won = {node: (ends[node], 0) for node in nodes if ends.get(node) in OTHER}
    for length, player in itertools.product(range(1, 15), "XO"):
        sooner = {node for node, (winner, left) in won.items() if winner == player and left < length}
        for node in nodes - won.keys() - ends.keys():
            if (any if rules.turns[node] == player else all)(child in sooner for child in rules.next[node]):
                won[node] = player, length
    step = np.eye(14)
    for node in nodes - ends.keys():
        step[node] = np.bincount(rules.next[node], minlength=14) / len(rules.next[node])
    wins = np.array([[ends.get(node) == player for player in "XO"] for node in range(14)])
    return nodes, ends, won, np.linalg.matrix_power(step, 1 << 16) @ wins


class SlowRules(brute_moving.Solved):
    """The slow solver, for a game in Python. A position is the user's, nothing, and the mover."""

    def __init__(self, rules):
        self.rules, self.start = rules, (rules.start, None, "X")
        self.moves, pending = {}, [self.start]
        while pending:
            if (position := pending.pop()) not in self.moves:
                self.moves[position] = self.legal(position)
                pending += self.moves[position].values()
        self.endings = {p: rules.outcome(p[0], p[2]) or OTHER[p[2]] for p, moves in self.moves.items() if not moves}
        self.values = {position: (winner, 0) for position, winner in self.endings.items() if winner != "draw"}
        self.sweep()

    def legal(self, position):
        own, _, mover = position
        moves = {} if self.rules.outcome(own, mover) else self.rules.moves(own, mover)
        turn = self.rules.to_move if "to_move" in vars(type(self.rules)) else lambda made: OTHER[mover]
        return {name: (made, None, turn(made)) for name, made in moves.items()}

    def state(self, position):
        return self.rules.canonical(position[0]), position[2]


class TwoNames(plygraph.Rules):
    """Take one or two from a heap. To take one is also called a nibble."""

    start = (3, 5, 5)

    def moves(self, position, player):
        return {
            f"{word}{i}": (*position[:i], heap - taken, *position[i + 1 :])
            for i, heap in enumerate(position)
            for word, taken in (("one", 1), ("nibble", 1), ("two", 2))
            if taken <= heap
        }

    def canonical(self, position):
        return tuple(sorted(position))
