"""Heuristics: lists of steps, each of which scores the moves that are left and keeps those that score highest.

`scores.py` has what a step may count, `steps.py` names the steps, `trial.py` plays a list against every reply, and
`search.py` looks for a short list that is safe.
"""
