"""How a process uses the machine."""

import ctypes
import gc
import math
import os
from pathlib import Path

_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_MOST_CORES = 4
"""Each worker holds its own models, and a batch has too few texts for more threads."""


def tune_process() -> None:
    """Call it before NumPy, torch or gRPC is imported."""
    # The products that NumPy and torch compute are small, so their threads cost more than they give.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Gistline forks only to start programs, and gRPC's fork handlers can abort the child before it gets that far.
    os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
    # The models are millions of objects that never die, and by default Python walks through them again and again.
    gc.set_threshold(50_000, 20, 20)


def cores_to_use() -> int:
    """Those that this machine or container allows, up to a limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota, period = _QUOTA.read_text().split() if _QUOTA.exists() else ("max", "")
    return min(cores, _MOST_CORES, cores if quota == "max" else math.ceil(int(quota) / int(period)))


def return_freed_memory() -> None:
    """Loading a model frees about as much as it keeps, and glibc would hold on to that."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
