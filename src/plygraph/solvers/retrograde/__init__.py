"""Solves games whose pieces move, by working back from their endings.

`hands.py` numbers what one player may hold, and so gives each state a slot. `kernels.py` goes forwards over the slots
to find those that play reaches, and backwards to find their values. `solution.py` runs the kernels, and `costs.py` says
beforehand what that will take.
"""
