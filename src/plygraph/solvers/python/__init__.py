"""Solves a game in Python.

`listing.py` finds the states, `rule_checks.py` looks for mistakes in the rules, and `solution.py` joins the two steps.
"""
