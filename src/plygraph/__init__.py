"""Enumerate, solve and draw tic-tac-toe-like games. Only the names in `__all__` are public."""

from plygraph.api.functions import compare, load, solve
from plygraph.api.graph import Graph
from plygraph.api.variant import Variant
from plygraph.text.errors import VariantError

__all__ = ["Graph", "Variant", "VariantError", "compare", "load", "solve"]
