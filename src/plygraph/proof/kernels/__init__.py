"""The compiled search. It asks one question: can the *attacker* force a line that wins for them?

A *need* is the set of empty cells of a line that a player can still complete. Every kernel takes `work`, the
thread's workspace. A constant that is passed to a kernel is wrapped in `wide`, or numba would compile a copy of
that kernel for the constant. The innermost loops add a comparison to a count, as 0 or 1, where an `if` would be
mispredicted.

cellsets, workspace, table     sets of cells, a thread's memory, and the transposition table
nodes                          positions, as the needs of their lines
threats, pairings, mirrors     the lemmas
judge                          settles a position without a search, or lists the moves worth trying
move_ordering                  initial proof numbers, and the order of moves
dfpn                           depth-first proof-number search
steps                          writes out the steps from which a certificate is assembled
entry                          the kernel that Python calls
"""
