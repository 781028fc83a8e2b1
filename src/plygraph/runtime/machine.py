"""What this machine has to give: cores and memory."""

import contextlib
import os
from functools import cache
from pathlib import Path

import psutil

_CGROUPS, _OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def _groups(own: Path) -> set[Path]:
    """This process's control groups and all their parents, as a limit on any of them holds."""
    groups = {Path()}
    with contextlib.suppress(OSError):
        paths = [Path(line.split(":", 2)[2].lstrip("/")) for line in own.read_text().splitlines()]
        groups |= {group for path in paths for group in (path, *path.parents)}
    return groups


def available_cores(cgroups: Path = _CGROUPS, own: Path = _OWN_GROUPS) -> int:
    """Within any quota of a container or a batch job."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *_quotas(cgroups, own)])


@cache
def _quotas(cgroups: Path, own: Path) -> list[int]:
    quotas = []
    for group in _groups(own):
        first_version = (cgroups / "cpu" / group / name for name in ("cpu.cfs_quota_us", "cpu.cfs_period_us"))
        for files in ([cgroups / group / "cpu.max"], first_version):
            with contextlib.suppress(OSError, ValueError):
                quota, period = (int(number) for file in files for number in file.read_text().split())
                quotas += [-(-quota // period)] if quota > 0 else []
    return quotas


def available_memory(cgroups: Path = _CGROUPS, own: Path = _OWN_GROUPS) -> int:
    """What this process could grow to: the machine's free memory, or less in a container or a batch job."""
    free = [psutil.virtual_memory().available]
    for group in _groups(own):
        for folder, limit, used in (
            (cgroups / group, "memory.max", "anon"),
            (cgroups / "memory" / group, "memory.limit_in_bytes", "total_rss"),
        ):
            with contextlib.suppress(OSError, ValueError):
                usage = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
                free.append(int((folder / limit).read_text()) - int(usage.get(used, 0)))
    return int(min(free)) + used_memory()


def used_memory() -> int:
    return int(psutil.Process().memory_info().rss)
