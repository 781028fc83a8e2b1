"""The steps of the heuristics, written out again and played on the brute-force solver's boards."""

from functools import cache

import plygraph

OTHER = {"X": "O", "O": "X"}


def put(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


class Slow:
    """A game of alternate turns, in which a line wins or loses."""

    def __init__(self, variant, loses=False, banned=()):
        number = {name: cell for cell, name in enumerate(variant.cells.index)}
        self.lines = [[number[name] for name in line] for line in variant.lines]
        self.symmetries = [[number[name] for name in each] for each in variant.symmetries]
        self.start, self.loses = "".join("." if free else "#" for free in variant.cells.playable), loses
        self.banned = banned
        self.through = [[line for line in self.lines if cell in line] for cell in range(len(self.start))]
        self.outcome, self.children, self.value = cache(self.outcome), cache(self.children), cache(self.value)
        self.score = cache(self.score)

    def mover(self, board):
        return "XO"[board.count("X") > board.count("O")]

    def outcome(self, board):
        for mark in "XO":
            if any(all(board[cell] == mark for cell in line) for line in self.lines):
                return OTHER[mark] if self.loses else mark
        return None if "." in board else "draw"

    def children(self, board):
        cells = [c for c, mark in enumerate(board) if mark == "." and (board != self.start or c not in self.banned)]
        return {} if self.outcome(board) else {cell: put(board, cell, self.mover(board)) for cell in cells}

    def value(self, board):
        order = [self.mover(board), "draw", OTHER[self.mover(board)]]
        return self.outcome(board) or min(map(self.value, self.children(board).values()), key=order.index)

    def gaps(self, board, cell, mark):
        live = [line for line in self.through[cell] if OTHER[mark] not in [board[c] for c in line]]
        return [[c for c in line if board[c] == "."] for line in live]

    def threats(self, board, cell, mark):
        return {gap[0] for gap in self.gaps(put(board, cell, mark), cell, mark) if len(gap) == 1}

    def score(self, step, board, cell):
        me, you = self.mover(board), OTHER[self.mover(board)]
        through, after = [[board[c] for c in line] for line in self.through[cell]], put(board, cell, me)
        if step.startswith("not-"):
            return -self.score(step[4:], board, cell)
        if step.startswith("like-"):
            return any(each[int(step[5:]) - 1] == cell for each in self.symmetries)
        return {
            "win": lambda: [cell] in self.gaps(board, cell, me),
            "block": lambda: [cell] in self.gaps(board, cell, you),
            "survive": lambda: self.outcome(after) != you,
            "threat": lambda: len(self.threats(board, cell, me)) > 0,
            "fork": lambda: len(self.threats(board, cell, me)) > 1,
            "block-fork": lambda: len(self.threats(board, cell, you)) > 1,
            "safe-threat": lambda: any(len(self.threats(after, c, you)) < 2 for c in self.threats(board, cell, me)),
            "own-lines": lambda: len(self.gaps(board, cell, me)),
            "their-lines": lambda: len(self.gaps(board, cell, you)),
            "open-lines": lambda: sum(not {"X", "O"} <= set(line) for line in through),
            "potential": lambda: sum(0.5 ** len(gap) for gap in self.gaps(board, cell, you)),
            "line-count": lambda: len(through),
            "erdos-selfridge": lambda: sum(0 if me in line else 2 if you in line else 1 for line in through),
            "cell-count": lambda: len(
                {c for line in self.lines if any(after[c] == me for c in line) for c in line if after[c] == "."}
            ),
        }[step]()

    def picks(self, steps, board):
        cells = list(self.children(board))
        for step in steps:
            if len(cells) > 1:
                scores = {cell: self.score(step, board, cell) for cell in cells}
                best = max(scores.values())
                cells = [cell for cell in cells if scores[cell] == best]
        return cells

    def after(self, moves):
        board = self.start
        for move in moves.split():
            board = self.children(board)[int(move[1:]) - 1]
        return board

    def outcomes(self, steps, player, exceptions=()):
        """All that can happen, against every reply."""
        special = {}
        for exception in exceptions:
            board = self.after(exception["moves"])
            for each in self.symmetries:
                image = "".join(board[each.index(cell)] for cell in range(len(board)))
                special[image] = [each[int(exception["play"]) - 1]]

        @cache
        def onward(board):
            children = self.children(board)
            cells = (special.get(board) or self.picks(steps, board)) if self.mover(board) == player else children
            return set().union(*(onward(children[cell]) for cell in cells)) if children else {self.outcome(board)}

        return onward(self.start)

    def chance(self, steps, outcome):
        """When X follows the steps, and O plays at random."""

        @cache
        def onward(board):
            children = self.children(board)
            cells = self.picks(steps, board) if self.mover(board) == "X" else children
            return sum(onward(children[c]) for c in cells) / len(cells) if cells else self.outcome(board) == outcome

        return onward(self.start)


BOARDS = [
    {"grid": "3x3"},
    {"grid": "3x3", "goal": "misere"},
    {"grid": "2x4", "k": 3, "add_lines": ["1-2-5", "3-4-8"]},
    {"grid": "2x4", "k": 3, "wrap": "cylinder"},
    # Only rotations keep these lines, so two moves can make one state without being symmetric.
    {"lines": [[cell + 1, (cell + 1) % 8 + 1, (cell + 3) % 8 + 1] for cell in range(8)], "cells": 8},
]


@cache
def solved(board):
    variant = plygraph.Variant(**BOARDS[board])
    return plygraph.solve(variant), Slow(variant, "goal" in BOARDS[board])
