"""How errors, warnings and interruptions reach a terminal."""

import errno
import io
import re
import sys
import warnings
from typing import Any

import click

from plygraph.cli import interruption
from plygraph.support.errors import FailedProofError, OutOfTimeError, PlygraphWarning, VariantError

FAILED, REFUSED, OUT_OF_TIME = 1, 2, 3  # exit statuses
_STATUSES = {FailedProofError: FAILED, OutOfTimeError: OUT_OF_TIME}
_BOARD_LIKE_AN_OPTION = re.compile(r"-[-XOxo._|/#\s]{2,}")


class Commands(click.Group):
    """Turns refusals into a message and an exit status, and warnings into single lines."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Puts a space before a board that begins with a blank, such as -X-O-----, so that it is no option."""
        spaced = [f" {arg}" if _BOARD_LIKE_AN_OPTION.fullmatch(arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):  # a character that the terminal can't encode is escaped
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        status = REFUSED
        with warnings.catch_warnings():
            warnings.simplefilter("default", PlygraphWarning)
            warnings.showwarning = lambda message, *_, **__: click.echo(f"warning: {message}", err=True)
            try:
                return super().invoke(ctx)
            except VariantError as error:
                message, status = str(error), _STATUSES.get(type(error), REFUSED)
            except OSError as error:
                if error.errno == errno.EPIPE:  # the reader of a pipe has gone, and click exits quietly
                    raise
                message = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part) + "."
            except MemoryError:
                message = "out of memory. Give a lower --max-memory, so that work spills to disk."
            except EOFError as error:  # click would take it for Ctrl-D at a prompt, and print only "Aborted!"
                raise RuntimeError(f"a file or a stream ended too soon: {error}") from error
            except KeyboardInterrupt:
                click.echo(interruption.MESSAGE, err=True)
                ctx.exit(interruption.STATUS)
        click.echo(f"error: {message}", err=True)
        ctx.exit(status)
