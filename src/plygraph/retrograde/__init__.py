"""Solves games that may have cycles, by working back from their endings.

Where pieces move, `hands.py` numbers what one player may hold, and so gives each state a slot. `kernels.py` goes
forwards over the slots to find those that play reaches, and backwards to find their values. `solution.py` runs the
kernels, and `costs.py` says beforehand what that will take.

For a game in Python, `listing.py` finds the states, `rule_checks.py` looks for mistakes in the rules, and
`solved_program.py` joins the steps.

`edge_lists.py` and `random_play.py` need only a graph.
"""
