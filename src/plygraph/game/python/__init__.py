"""Games that are written in Python. `base_class.py` is what a user sees, and `program.py` is how plygraph calls it."""
