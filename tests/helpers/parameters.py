"""The variants, indexes and cases over which tests are repeated."""

import pytest

from plygraph.games.variants.layers import catalog


def indexes(keys):
    """Those that can serve a variant."""
    plain = keys.get("marks", "own") == "own" and keys.get("goal") != "most-lines" and not keys.get("gravity")
    return ["key", "block"] if plain else ["key"]


def slow_but(quick, cases):
    """The cases as parameters, of which only some are in every run."""
    return [pytest.param(case, marks=() if case in quick else pytest.mark.slow) for case in cases]


def slow_for(long, cases):
    """The cases as parameters, of which all but some long ones are in every run."""
    return [pytest.param(case, marks=pytest.mark.slow if case in long else ()) for case in cases]


VARIANT_FILES = {name: path for name, path in catalog().items() if path.suffix == ".yaml"}  # the rest are in Python
