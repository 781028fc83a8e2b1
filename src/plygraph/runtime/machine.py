"""What this machine has to give: cores and memory."""

import contextlib
import os
from pathlib import Path

import psutil


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):  # a container's quota, where there is one
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores


def available_memory(cgroups: Path = Path("/sys/fs/cgroup"), own: Path = Path("/proc/self/cgroup")) -> int:
    """What this process could grow to: the machine's free memory, or less in a container or a batch job."""
    free = [psutil.virtual_memory().available]
    groups = {Path()}
    with contextlib.suppress(OSError):
        paths = [Path(line.split(":", 2)[2].lstrip("/")) for line in own.read_text().splitlines()]
        groups |= {group for path in paths for group in (path, *path.parents)}
    for group in groups:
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
