"""The `plygraph` command."""

from plygraph.cli.commands import main, run

__all__ = ["main", "run"]
