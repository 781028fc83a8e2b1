"""Puts a built graph, or a proof, in its folder without ever harming what was there.

Work happens in a hidden folder beside the destination, which one process holds at a time:

    .NAME.partial/lock
                  work/     finished pieces, kept when a build is interrupted
                  search/   what a search has settled, kept likewise
                  staged/   the whole new graph, made afresh each time and then swapped into place
                  old/      the graph being replaced, for an instant; the next run puts it back if this one dies then
"""

import contextlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from plygraph.store.folders import MANIFEST, SUMMARY, Kind, check_replaceable
from plygraph.support.errors import VariantError
from plygraph.support.files import for_parquet, keep_permissions, link_or_copy, resolved

_WORK: dict[Kind, str] = {"graph": "work", "proof": "search"}


@dataclass(frozen=True)
class Destination:
    """The folder `out` that is to hold a graph or a proof, and the hidden folder `partial` in which it is made."""

    out: Path
    partial: Path
    kind: Kind

    @property
    def work(self) -> Path:
        return self.partial / _WORK[self.kind]

    @property
    def staged(self) -> Path:
        return self.partial / "staged"

    def install(self) -> None:
        """Flushes the staged files to disk, and puts them in place of whatever the destination held."""
        for path in self.staged.rglob("*"):
            if path.is_file():
                with path.open("r+b") as file:
                    os.fsync(file.fileno())
        check_replaceable(self.out, self.kind)
        for path in (self.staged, *self.staged.iterdir()):
            keep_permissions(self.out / path.relative_to(self.staged), path)
        if not self.out.exists():
            self.staged.rename(self.out)
        elif not any(self.out.iterdir()):
            self.fill()  # it may be someone's working directory, so it is not replaced
        elif self.out == Path.cwd():
            # Once the new graph is safely in place, copy it into the folder that the shell stands in, and swap back.
            self._swap()
            for path in self.staged.iterdir():
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
            shutil.copytree(self.out, self.staged, dirs_exist_ok=True, copy_function=link_or_copy)
            self._swap()
        else:
            self._swap()
        with contextlib.suppress(FileNotFoundError):
            self.work.rename(self.partial / "spent")  # in one step, so that half of it is never resumed from

    def _swap(self) -> None:
        """Exchanges the staged folder with the destination."""
        old = self.out.rename(self.partial / "old")
        self.staged.rename(self.out)
        old.rename(self.staged)

    def fill(self) -> None:
        """Moves the staged files into a folder that has none of their names.

        The manifest goes first, and the summary last.
        """
        self.out.mkdir(exist_ok=True)
        for path in sorted(self.staged.iterdir(), key=lambda path: (path.name != MANIFEST, path.name == SUMMARY)):
            shutil.move(path, self.out / path.name)

    def tidy(self) -> None:
        """Undoes a swap that was interrupted, and removes all that a later run can't resume from."""
        if (self.partial / "old").exists() and not self.out.exists():
            (self.partial / "old").rename(self.out)
        for name in ("staged", "old", "spent"):
            shutil.rmtree(self.partial / name, ignore_errors=True)


def beside(out: Path, kind: Kind = "graph") -> Destination:
    """Returns the Destination for a folder, without locking it or making anything."""
    out = for_parquet(resolved(out))
    return Destination(out, out.parent / f".{out.name}.partial", kind)


@contextlib.contextmanager
def claiming(out: Path, kind: Kind = "graph") -> Iterator[Destination]:
    """Yields the Destination for a folder, and holds its lock until the block ends."""
    destination = beside(out, kind)
    destination.partial.mkdir(parents=True, exist_ok=True)
    lock = destination.partial / "lock"
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout:
        raise VariantError(f"another run is already writing to {out}. Wait for it, or name another folder.") from None
    with held:
        try:
            destination.tidy()
            yield destination
        finally:
            destination.tidy()
            if not any((destination.partial / name).exists() for name in _WORK.values()):
                shutil.rmtree(destination.partial, ignore_errors=True)
