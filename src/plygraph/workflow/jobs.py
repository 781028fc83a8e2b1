"""What each of the workflow's scripts does first. They import this before the rest of plygraph."""

import contextlib
import gc
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plygraph.store.folders import SUMMARY
from plygraph.support import fingerprint
from plygraph.support.errors import VariantError
from plygraph.workflow.job_code import PARSED

if TYPE_CHECKING:
    from plygraph.games.board_game import BoardGame
    from plygraph.graphs.source import Source

# Collecting garbage while libraries load, and again on the way out, is a quarter of a short job's time.
gc.set_threshold(50_000)


@contextlib.contextmanager
def logged(snakemake: Any) -> Iterator[None]:
    """Keeps the job's warnings and errors in its log. They also reach the terminal, as its progress does."""
    began = time.perf_counter()
    gc.freeze()
    fingerprint.recall(PARSED)
    with Path(snakemake.log[0]).open("w", encoding="utf-8", buffering=1) as log, warnings.catch_warnings():

        def tell(message: str) -> None:
            for stream in (log, sys.stderr):
                print(message, file=stream)

        warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
        print(f"{snakemake.rule} on {snakemake.threads} thread(s), making:", *snakemake.output, sep="\n  ", file=log)
        try:
            yield
        except VariantError as error:
            tell(f"error: {error}")
            sys.exit(2)
        except Exception:
            traceback.print_exc(file=log)
            raise
        seconds = time.perf_counter() - began
        print(f"done in {seconds:.1f} s; with start-up, {time.process_time():.1f} s of processor time", file=log)
    gc.freeze()


def game_of(snakemake: Any) -> "BoardGame":
    from plygraph.games.variants.definition import from_stored

    return from_stored(snakemake.params.variant).game


def source_of(snakemake: Any) -> "Source":
    """Returns the graph of the job's variant, of which nothing is solved yet."""
    from plygraph.games.variants.python_files import load_program
    from plygraph.graphs.families import source_for

    keys = snakemake.params.variant
    if "python" in keys:
        return source_for(replace(load_program(Path(keys["python"])), name=keys["name"]))
    return source_for(game_of(snakemake), snakemake.threads)


def built_or_made(snakemake: Any) -> "Source":
    """Returns the graph whose summary is among the job's inputs or, if there is none, that of the job's variant."""
    for path in map(Path, snakemake.input):
        if path.name == SUMMARY:
            from plygraph.graphs.stored import StoredGraph

            return StoredGraph(path.parent)
    return source_of(snakemake)
