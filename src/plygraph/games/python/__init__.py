"""Games that are written in Python. `rules.py` is what a user sees, and `checked_rules.py` is how plygraph calls it."""
