"""Ends the process quietly on Ctrl-C, whatever the exception has become on its way up."""

import contextlib
import signal
import sys
from collections.abc import Iterator

STATUS = 130
MESSAGE = "\nplygraph: interrupted."


@contextlib.contextmanager
def noticed() -> Iterator[None]:
    """Ends the process with a message if an exception follows a signal to stop.

    A library that is interrupted as it loads may raise an ImportError, or something stranger, in place of the usual.
    """
    signals = []

    def interrupt(number: int, _: object) -> None:
        signals.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)  # so that spilled files are removed
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except (KeyboardInterrupt, Exception):
        if not signals:
            raise
        print(MESSAGE, file=sys.stderr)
        sys.exit(STATUS)
