"""Solves games that may have cycles, by working back from their endings.

Where pieces move, `hands.py` numbers what one player may hold, and so gives each state a slot. `kernels.py` goes
forwards over the slots to find those that play reaches, and backwards to find their values. `solution.py` runs the
kernels, and `costs.py` says beforehand what that will take.

For a game in Python, `listing.py` finds the states, `rule_checks.py` looks for mistakes in the rules, and
`solved_program.py` joins the steps.

`digraph.py` is the one structure that holds a graph in memory, with the sweeps forwards and backwards over it.
`game_graph.py` uses them for values, chances and counts of games, and `markov.py` finds chances where there are cycles.
"""
