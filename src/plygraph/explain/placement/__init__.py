"""A proof as an argument for people: small, on the real board, and checked.

endings       plans that need no cases: forced runs, pairings and potentials
covers        groups the replies in a position into few cases
author        searches for the plan with the fewest cases
outline       the first levels of a proof that is too large for that
certify       turns a plan into a certificate, for the checker
plan_cases    turns plans into numbered cases, and cites a position that was met before
symmetries    names them
lemma_words   the sentences for the lemmas
arguing       all of that, in order
"""
