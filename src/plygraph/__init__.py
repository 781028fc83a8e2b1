"""Enumerate, solve, prove and draw tic-tac-toe-like games. Only the names in `__all__` are public."""

from plygraph.api.functions import compare, load, load_proof, prove, solve
from plygraph.api.graph import Graph
from plygraph.api.proof import Proof
from plygraph.api.variant import Variant
from plygraph.text.errors import VariantError

__all__ = ["Graph", "Proof", "Variant", "VariantError", "compare", "load", "load_proof", "prove", "solve"]
