"""The `plygraph` command."""

import gc

from plygraph.cli import interruption


def run() -> None:
    """Runs the command, as the process's entry point."""
    # Collecting garbage while libraries load, and again on the way out, is a fifth of a short command's time.
    gc.set_threshold(200_000)
    try:
        with interruption.noticed():
            from plygraph.cli.commands import main

            main(prog_name="plygraph")
    finally:
        gc.freeze()
