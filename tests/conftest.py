import dataclasses

import pytest

from plygraph.graphs import build
from plygraph.solvers.engine import driver, estimate


@pytest.fixture
def replan(monkeypatch):
    """Override what the planner chooses, such as the index, or whether to spill."""
    plan = estimate.plan

    def choose(**choices):
        def planned(*arguments, **options):
            problem, chosen = plan(*arguments, **options)
            return problem, dataclasses.replace(chosen, **choices)

        monkeypatch.setattr(estimate, "plan", planned)

    return choose


@pytest.fixture
def small_pieces(monkeypatch):
    """Treat every graph as a large one: many pieces a ply, written as parts."""
    monkeypatch.setattr(driver, "PIECE_SLOTS", 3000)
    monkeypatch.setattr(build, "SMALL_STATES", 0)
