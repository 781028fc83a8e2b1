"""Says why a position has its value."""

from pathlib import Path
from typing import Any

from plygraph.explain import explanation
from plygraph.explain.cases import Argument
from plygraph.graphs.source import Source
from plygraph.proof.proving import Attempt, Budget
from plygraph.proof.result import as_found
from plygraph.support.errors import OutOfTimeError


def explain(source: Source, after: Any, budget: Budget, known: Attempt | None = None) -> Argument:
    """Returns the argument for the value after some typed moves. An attempt that is `known` saves a search."""
    if known and not known.in_time:
        raise OutOfTimeError(f"{as_found(known.game, known.summary)}.")
    return explanation.explain(source, after, budget, known)


def explain_into(out: Path, source: Source, after: Any, budget: Budget, known: Attempt | None = None) -> list[Path]:
    """Writes that argument as Markdown or LaTeX, with its figures beside it, and returns the files."""
    from plygraph.report.write_up import check_format, write_up

    check_format(out)
    return write_up(explain(source, after, budget, known), out)
