"""Which GPUs this machine has, and whether a study's neural methods get one."""

import os
import shutil
import subprocess
import sys
from functools import cache
from typing import Literal, TypeAlias

from graphchorus.errors import InputError

Device: TypeAlias = Literal["auto", "cpu", "cuda"]


@cache
def local_gpus() -> tuple[str, ...]:
    """Those that torch can use, each as `CUDA_VISIBLE_DEVICES` would name it."""
    if not shutil.which("nvidia-smi"):
        return ()
    # Another process asks, so that planning never imports torch.
    question = "from torch import cuda; print(cuda.is_available() * cuda.device_count())"
    answer = subprocess.run([sys.executable, "-P", "-c", question], capture_output=True)
    count = 0 if answer.returncode else int(answer.stdout.split()[-1])
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", ",".join(map(str, range(count))))
    return tuple(name.strip() for name in visible.split(","))[:count]


def wants_gpu(device: str) -> bool:
    return device == "cuda" or (device == "auto" and bool(local_gpus()))


def require_device(device: str) -> None:
    if device == "cuda" and not local_gpus():
        raise InputError(
            "device: got 'cuda', but torch finds no GPU on this machine. "
            "Set it to auto or cpu, or run on a cluster with `--profile slurm`."
        )
