"""The `plygraph` command."""

import gc

from plygraph.cli import interruption


def __getattr__(name: str) -> object:
    """`plygraph.cli.main` is the click group. It is loaded only when asked for, as `run` needs to come first."""
    if name != "main":
        raise AttributeError(f"module 'plygraph.cli' has no attribute {name!r}")
    from plygraph.cli.commands import main

    return main


def run() -> None:
    """The process's entry point."""
    # Collecting garbage while libraries load, and again on the way out, is a fifth of a short command's time.
    gc.set_threshold(200_000)
    try:
        with interruption.noticed():
            from plygraph.cli.commands import main

            main(prog_name="plygraph")
    finally:
        gc.freeze()
