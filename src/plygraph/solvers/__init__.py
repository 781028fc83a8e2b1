"""The ways of listing and solving every state of a game. They know nothing of tables.

`engine/` is for games in which every move adds a mark, `retrograde/` for those whose pieces move, and `python/` for
those written in Python.

`digraph.py` is the one structure that holds a graph in memory, with the sweeps forwards and backwards over it.
`game_graph.py` uses them for values, chances and counts of games, and `markov.py` finds chances where there are cycles.
"""
