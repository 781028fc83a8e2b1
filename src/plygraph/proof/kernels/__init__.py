"""The compiled search. It asks one question: can the *attacker* force a line that wins for them?

cellsets, workspace, table     the data
nodes                          positions, as what each live line still needs
threats, pairings, mirrors     the lemmas
judge                          settles a position at a glance, or lists the moves worth trying
guesses                        first proof numbers
numbers                        depth-first proof-number search
steps                          what a certificate is assembled from
"""
