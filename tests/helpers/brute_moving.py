"""A slow solver for games in which pieces move. It shares no code with plygraph, and works by another method.

It lists every real position, with no symmetry, and then sweeps over them until no value changes. A position is
X's cells, O's cells and the mover. A player's cells are in order of age under `oldest`, and are otherwise sorted.
"""

import itertools
from collections import defaultdict

import numpy as np


def grid_paths(rows, columns, lines, way):
    def apart(one, other):
        return sorted(abs(a - b) for a, b in zip(divmod(one - 1, columns), divmod(other - 1, columns), strict=True))

    pairs = itertools.combinations(range(1, rows * columns + 1), 2)
    touching = [pair for pair in pairs if apart(*pair) in ([[0, 1]] if way == "sides" else [[0, 1], [1, 1]])]
    return [pair for pair in touching if way != "lines" or any(set(pair) <= set(line) for line in lines)]


class Solved:
    def __init__(self, cells, lines, pieces, moving, misere=False, banned=(), start=((), ())):
        """`lines` has each player's. `moving` is "anywhere", "oldest" or pairs of cells."""
        self.cells, self.lines, self.pieces, self.moving = cells, lines, pieces, moving
        self.misere, self.banned = misere, banned
        x, o = (tuple(hand if moving == "oldest" else sorted(hand)) for hand in start)
        self.start = x, o, "XO"[len(x) - len(o)]
        self.distance, self.moves, pending = {self.start: 0}, {}, [self.start]
        for position in pending:
            self.moves[position] = self.legal(position)
            for child in self.moves[position].values():
                if child not in self.distance:
                    self.distance[child] = self.distance[position] + 1
                    pending.append(child)
        self.endings = {position: self.winner(position) for position, moves in self.moves.items() if not moves}
        self.values = {position: (winner, 0) for position, winner in self.endings.items()}
        self.sweep()

    def sweep(self):
        """Decides positions round by round. One can be decided only in the round after one of its children."""
        parents = defaultdict(list)
        for position, moves in self.moves.items():
            for child in moves.values():
                parents[child].append(position)
        found = dict(self.values)
        while found:
            undecided = {parent for child in found for parent in parents[child] if parent not in self.values}
            found = {position: value for position in undecided if (value := self.decided(position))}
            self.values |= found

    def line_maker(self, position):
        for player, hand in zip("XO", position, strict=False):
            if any(map(set(hand).issuperset, self.lines[player])):
                return player
        return None

    def winner(self, position):
        if maker := self.line_maker(position):
            return {"X": "O", "O": "X"}[maker] if self.misere else maker
        return "O" if position[2] == "X" else "X"

    def legal(self, position):
        x, o, mover = position
        own, empty = x if mover == "X" else o, [cell for cell in self.cells if cell not in x + o]
        if self.line_maker(position):
            return {}
        if len(own) < self.pieces or self.moving == "oldest":
            hands = {str(cell): (*own, cell)[-self.pieces :] for cell in empty if x or cell not in self.banned}
        else:
            hands = {
                f"{left}-{cell}": tuple(cell if each == left else each for each in own)
                for left, cell in itertools.product(own, empty)
                if self.moving == "anywhere" or (left, cell) in self.moving or (cell, left) in self.moving
            }
        hands = hands if self.moving == "oldest" else {move: tuple(sorted(hand)) for move, hand in hands.items()}
        return {move: (hand, o, "O") if mover == "X" else (x, hand, "X") for move, hand in hands.items()}

    def decided(self, position):
        known = [self.values.get(child) for child in self.moves[position].values()]
        if wins := [each[1] for each in known if each and each[0] == position[2]]:
            return position[2], min(wins) + 1
        return None if None in known else (known[0][0], max(length for _, length in known) + 1)

    def value(self, position):
        return self.values.get(position, ("draw", None))

    def chance(self, player, choices=None):
        """That this player wins, by pushing the mass of play forwards until what could still end is negligible."""
        choices = choices or (lambda position: self.moves[position].values())
        options = {position: list(choices(position)) for position in self.moves if position not in self.endings}
        live = set(self.endings)
        while more := {p for p, children in options.items() if p not in live and live.intersection(children)}:
            live |= more
        number = {position: index for index, position in enumerate(self.moves)}
        steps = [
            (number[p], number[child], 1 / len(own)) for p, own in options.items() for child in own if child in live
        ]
        sources, targets, shares = np.array(steps, float).reshape(-1, 3).T
        sources, targets = sources.astype(int), targets.astype(int)
        wins = np.array([self.endings.get(position) == player for position in number])
        mass, won = np.array([position == self.start for position in number], float), 0.0
        while mass.sum() > 1e-11:
            won += mass[wins].sum()
            mass = np.bincount(targets, mass[sources] * shares, minlength=len(number))
        return won
