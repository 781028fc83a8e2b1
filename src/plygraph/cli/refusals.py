"""How errors, warnings and interruptions reach a terminal."""

import errno
import io
import sys
import warnings
from typing import Any

import click

from plygraph.text.errors import PlygraphWarning, VariantError


class Commands(click.Group):
    """Turns refusals into a message and exit status 2, and warnings into single lines."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        with warnings.catch_warnings():
            warnings.simplefilter("default", PlygraphWarning)
            warnings.showwarning = lambda message, *_, **__: click.echo(f"warning: {message}", err=True)
            try:
                return super().invoke(ctx)
            except VariantError as error:
                message = str(error)
            except OSError as error:
                if error.errno == errno.EPIPE:
                    raise
                message = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part) + "."
            except MemoryError:
                message = "out of memory. Give a lower --max-memory, so that work spills to disk."
            except KeyboardInterrupt:
                click.echo("\nplygraph: interrupted.", err=True)
                ctx.exit(130)
        click.echo(f"error: {message}", err=True)
        ctx.exit(2)
