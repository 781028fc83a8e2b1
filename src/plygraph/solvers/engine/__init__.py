"""The engine: enumerates and solves a game given as bit masks and permutations.

`problem` and `estimate` import no compiled code, so a game can be sized up, or refused, at once.
"""
