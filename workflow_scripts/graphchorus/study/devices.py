"""Whether a study's neural methods get a GPU."""

import shutil
import subprocess
import sys
from functools import cache
from typing import Literal, TypeAlias

from graphchorus.errors import InputError

Device: TypeAlias = Literal["auto", "cpu", "cuda"]


@cache
def has_gpu() -> bool:
    """Whether torch can use a GPU here. Another process asks, so planning never imports torch."""
    if not shutil.which("nvidia-smi"):
        return False
    question = "import sys, torch; sys.exit(not torch.cuda.is_available())"
    return subprocess.run([sys.executable, "-c", question], capture_output=True).returncode == 0


def wants_gpu(device: str) -> bool:
    return device == "cuda" or (device == "auto" and has_gpu())


def require_device(device: str) -> None:
    if device == "cuda" and not has_gpu():
        raise InputError(
            "device: got 'cuda', but torch finds no GPU on this machine. "
            "Set it to auto or cpu, or run on a cluster with the SLURM profile."
        )
