"""Games in Python whose graphs are very wide or very deep."""

import plygraph


class Fan(plygraph.Rules):
    """X picks a number. O has one reply to an odd number, and none to an even one."""

    def __init__(self, width):
        self.start, self.width = 0, width

    def moves(self, position, player):
        if position == 0:
            return {f"m{number}": number for number in range(1, self.width + 1)}
        return {"end": -1} if position > 0 and position % 2 else {}


class Chain(plygraph.Rules):
    """Take one counter. With none, the start is an ending."""

    def __init__(self, counters):
        self.start = counters

    def moves(self, position, player):
        return {"take": position - 1} if position else {}


class Broom(plygraph.Rules):
    """Some forced moves, then one choice among many, and then forced moves again."""

    def __init__(self, handle, width, bristle):
        self.start, self.handle, self.width, self.length = (0, 0), handle, width, handle + bristle

    def moves(self, position, player):
        ply, choice = position
        if ply == self.handle:
            return {f"m{number}": (ply + 1, number) for number in range(self.width)}
        return {"on": (ply + 1, choice)} if ply < self.length else {}
