"""Progress on a terminal, shown once work has taken two seconds."""

import contextlib
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_DELAY_SECONDS = 2  # shorter work shows no bar
_TICK_SECONDS = 0.5


def announce(estimate: str) -> None:
    """Prints an estimate before long work, if there is no terminal on which a bar will be seen."""
    if not sys.stderr.isatty():
        print(estimate, file=sys.stderr, flush=True)


class Progress:
    """A bar with the rate and the time left. It does nothing without a label, or away from a terminal."""

    def __init__(self, label: str, unit: str, total: int = 0, **options: Any) -> None:
        self._label, self._bar = label, None
        if label and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(
                desc=label,
                total=total or None,
                unit=f" {unit}",
                unit_scale=True,
                delay=_DELAY_SECONDS,
                leave=False,
                miniters=0,
                **options,
            )

    def expect(self, work: int) -> None:
        """Adds this much work to the total."""
        if self._bar is not None:
            self._bar.total = (self._bar.total or 0) + work

    def advance(self, done: int = 0, stage: str = "") -> None:
        """Counts this much more work as done, and shows the stage if one is given."""
        if self._bar is not None:
            if stage:
                self._bar.set_description(f"{self._label}: {stage}", refresh=False)
            self._bar.update(done)

    def reach(self, done: int, stage: str) -> None:
        """Sets how much work has been done in all, and shows the stage."""
        if self._bar is not None:
            self.advance(done - int(self._bar.n), stage)

    def restart(self) -> None:
        """Empties the bar, before work that goes at another rate."""
        if self._bar is not None:
            self._bar.n, self._bar.last_print_n, self._bar.total = 0, 0, None

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def counted(items: Iterable[T], label: str, unit: str, work: Sequence[int]) -> Iterator[T]:
    """Yields the items, and advances a bar by the `work` of each."""
    with contextlib.closing(Progress(label, unit, sum(work))) as progress:
        for item, done in zip(items, work, strict=True):
            yield item
            progress.advance(done)


@contextlib.contextmanager
def busy(label: str) -> Iterator[None]:
    """Shows the time that has passed while the block runs, for work that has no steps to count."""
    finished = threading.Event()

    def tick(progress: Progress) -> None:
        while not finished.wait(_TICK_SECONDS):
            progress.advance()

    with contextlib.closing(Progress(label, "", bar_format="{desc}: {elapsed}")) as progress:
        clock = threading.Thread(target=tick, args=(progress,), daemon=True)
        clock.start()
        try:
            yield
        finally:
            finished.set()
            clock.join()
