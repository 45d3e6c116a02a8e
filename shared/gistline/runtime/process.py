"""How a process uses the machine."""

import gc
import math
import os
from pathlib import Path

_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def tune_process() -> None:
    """Call it before NumPy, torch or gRPC is imported."""
    # The models are small, so threads cost more than they give. Gistline scales by processes.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Gistline forks only to start programs, and gRPC's fork handlers can abort the child before it gets that far.
    os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
    # The models are millions of objects that never die, and by default Python walks through them again and again.
    gc.set_threshold(50_000, 20, 20)


def usable_cores() -> int:
    """How many processes this machine or container can keep busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota, period = _QUOTA.read_text().split() if _QUOTA.exists() else ("max", "")
    return cores if quota == "max" else min(cores, math.ceil(int(quota) / int(period)))
