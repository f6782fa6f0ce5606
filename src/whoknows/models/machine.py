"""What this machine can run models on."""

import os
import shutil
from functools import cache


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def resolve_device(device: str) -> str:
    """The device that the setting stands for."""
    if device != "auto":
        return device
    # PyTorch is slow to import, so it is asked only on a machine that has NVIDIA's driver.
    if shutil.which("nvidia-smi") is None:
        return "cpu"
    from whoknows.models import originals

    return "cuda" if originals.has_cuda() else "cpu"
