"""What this machine has: its cores, its memory, and a clock that stops while kernels are compiled."""

import contextlib
import math
import os
import threading
import time
from functools import cache
from pathlib import Path

import psutil


class _Clock:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pauses = 0  # they nest, as one kernel is compiled within another
        self._paused_at = 0.0
        self._seconds_paused = 0.0  # in all the pauses that have ended

    def now(self) -> float:
        """Returns the seconds since an arbitrary moment, without those spent in pauses."""
        with self._lock:
            return (self._paused_at if self._pauses else time.monotonic()) - self._seconds_paused

    def pause(self) -> None:
        with self._lock:
            if not self._pauses:
                self._paused_at = time.monotonic()
            self._pauses += 1

    def resume(self) -> None:
        with self._lock:
            self._pauses -= 1
            if not self._pauses:
                self._seconds_paused += time.monotonic() - self._paused_at


clock = _Clock()


_CGROUPS, _OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def _groups(own: Path) -> set[Path]:
    """Returns this process's control groups and all their parents, as a limit on any of them holds."""
    groups = {Path()}
    with contextlib.suppress(OSError):
        # Each line is ID:CONTROLLERS:PATH.
        paths = [Path(line.split(":", 2)[2].lstrip("/")) for line in own.read_text().splitlines()]
        groups |= {group for path in paths for group in (path, *path.parents)}
    return groups


def available_cores(cgroups: Path = _CGROUPS, own: Path = _OWN_GROUPS) -> int:
    """Returns how many cores this process may use, within any quota of a container or a batch job."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *_quotas(cgroups, own)])


@cache
def _quotas(cgroups: Path, own: Path) -> list[int]:
    """Returns each limit that a control group puts on processor time, in whole cores."""
    quotas = []
    for group in _groups(own):
        version_2 = [cgroups / group / "cpu.max"]
        version_1 = [cgroups / "cpu" / group / name for name in ("cpu.cfs_quota_us", "cpu.cfs_period_us")]
        for files in (version_2, version_1):
            with contextlib.suppress(OSError, ValueError):  # for no limit, version 2 has "max" and version 1 has -1
                quota, period = (int(number) for file in files for number in file.read_text().split())
                if quota > 0:
                    quotas.append(math.ceil(quota / period))
    return quotas


def available_memory(cgroups: Path = _CGROUPS, own: Path = _OWN_GROUPS) -> int:
    """Returns the bytes that this process could grow to, within any limit of a container or a batch job."""
    free = [psutil.virtual_memory().available]
    for group in _groups(own):
        for folder, limit, used in (
            (cgroups / group, "memory.max", "anon"),  # version 2 of control groups
            (cgroups / "memory" / group, "memory.limit_in_bytes", "total_rss"),  # version 1
        ):
            with contextlib.suppress(OSError, ValueError):
                usage = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
                free.append(int((folder / limit).read_text()) - int(usage.get(used, 0)))
    return int(min(free)) + used_memory()


def used_memory() -> int:
    """Returns the bytes that this process has resident."""
    return int(psutil.Process().memory_info().rss)
