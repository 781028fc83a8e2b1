"""What each of the workflow's scripts does first."""

import contextlib
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from plygraph.game.rules import Game
from plygraph.tables.source import Source
from plygraph.tables.sources import source_for
from plygraph.text.errors import VariantError
from plygraph.variant.definition import from_stored


@contextlib.contextmanager
def logged(snakemake: Any) -> Iterator[None]:
    """Keep the job's warnings and errors in its log. They also reach the terminal, as its progress does."""
    began = time.perf_counter()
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
        print(f"done in {time.perf_counter() - began:.1f} s", file=log)


def game_of(snakemake: Any) -> Game:
    return from_stored(snakemake.params.variant).game


def source_of(snakemake: Any) -> Source:
    return source_for(game_of(snakemake), snakemake.threads)
