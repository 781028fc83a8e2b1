"""Enumerate, solve, prove and draw tic-tac-toe-like games. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plygraph.api.functions import compare, draw, load, load_proof, prove, solve
    from plygraph.api.graph import Graph
    from plygraph.api.proof import Proof
    from plygraph.api.variant import Variant
    from plygraph.games.python.picture import Picture
    from plygraph.games.python.rules import Rules
    from plygraph.support.errors import VariantError
else:

    def __getattr__(name: str) -> object:
        """Libraries load on first use, so that the command can take charge of Ctrl-C before they do."""
        if name not in __all__:
            raise AttributeError(f"module 'plygraph' has no attribute {name!r}")
        import importlib

        if name in ("Picture", "Rules"):  # a game's file needs nothing else
            return getattr(importlib.import_module("plygraph.games.python.rules"), name)
        functions = importlib.import_module("plygraph.api.functions")
        globals().update({public: getattr(functions, public) for public in __all__ if hasattr(functions, public)})
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Graph",
    "Picture",
    "Proof",
    "Rules",
    "Variant",
    "VariantError",
    "compare",
    "draw",
    "load",
    "load_proof",
    "prove",
    "solve",
]
