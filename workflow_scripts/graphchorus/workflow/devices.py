"""Which of this machine's GPUs work, and whether a neural method gets one."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import metadata
from itertools import takewhile
from typing import Literal, TypeAlias

from graphchorus.common.caches import usual_cache, writable
from graphchorus.common.errors import InputError
from graphchorus.common.files import load_json, save_json
from graphchorus.steps.keys import digest
from graphchorus.steps.step import Step

Device: TypeAlias = Literal["auto", "cpu", "cuda"]

GPU_SECONDS = 30
"""The expected CPU time from which `auto` pays for starting CUDA and for waiting for a GPU."""
PATIENCE = 120
"""The seconds in which a driver must answer."""
# `torch.cuda.is_available()` is true even of a GPU for which this build has no kernels.
TRIAL = """
try:
    import torch
    ones = torch.ones(8, 8, device="cuda")
    assert (ones @ ones).sum().item() == 512, "it computes a wrong product"
except Exception as error:
    raise SystemExit(str(error).strip().partition("\\n")[0])
"""
LASTING = ("no kernel image", "not compiled with CUDA", "is too old")
"""The faults that only another torch or driver mends. A full or busy GPU is tried again."""


def device_for(step: Step, device: str) -> str:
    """Where a step runs, given the study's `device`. `auto` speaks of this machine."""
    worth_it = device == "auto" and step.cost.seconds >= GPU_SECONDS
    return "cuda" if step.gpu and (device == "cuda" or (worth_it and local_gpus())) else "cpu"


def require_device(device: str) -> None:
    if device == "cuda" and all(_faults().values()):
        raise InputError(
            "device: got 'cuda', but torch can compute on no GPU of this machine. "
            "Set it to auto or cpu, or run on a cluster with `--profile slurm`."
            + "".join(f"\n  GPU {gpu}: {fault}" for gpu, fault in _faults().items())
        )


@cache
def local_gpus() -> tuple[str, ...]:
    """Those that torch can compute on, each as `CUDA_VISIBLE_DEVICES` would name it."""
    for gpu in filter(_faults().get, _faults()):
        print(f"GPU {gpu} is not used: {_faults()[gpu]}", file=sys.stderr)
    return tuple(gpu for gpu, fault in _faults().items() if not fault)


def count_gpus() -> int:
    """The visible ones, without the wait for a trial of each."""
    return len(_visible()[1])


@cache
def _visible() -> tuple[list[str], list[str]]:
    """This machine's cards, and the names of those that CUDA may use."""
    query = ["nvidia-smi", "--query-gpu=uuid,driver_version", "--format=csv,noheader"]
    try:
        cards = subprocess.check_output(query, text=True, timeout=PATIENCE).splitlines()
    except (OSError, subprocess.SubprocessError):
        return [], []
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", ",".join(map(str, range(len(cards)))))
    # CUDA reads the list up to an invalid name, so `-1` hides all.
    names = map(str.strip, visible.split(","))
    return cards, list(takewhile(lambda name: name[:1].isalnum(), names))


@cache
def _faults() -> dict[str, str]:
    """Why torch cannot compute on each visible GPU; nothing, where it can."""
    cards, gpus = _visible()
    if not gpus:
        return {}
    settings = [os.environ.get(name) for name in ("CUDA_DEVICE_ORDER", "LD_LIBRARY_PATH")]
    identity = digest([sys.prefix, metadata.version("torch"), cards, gpus, settings, TRIAL])
    record = writable(usual_cache()) / f"gpus-{identity}.json"
    with suppress(OSError, ValueError):
        return dict(load_json(record))
    with ThreadPoolExecutor() as pool:
        faults = dict(zip(gpus, pool.map(_try, gpus), strict=True))
    if all(any(words in fault for words in LASTING) for fault in faults.values() if fault):
        with suppress(OSError):
            save_json(record, faults)
    return faults


def _try(gpu: str) -> str:
    """In a process of its own: planning never imports torch, and a CUDA error spoils a process."""
    command, environment = [sys.executable, "-P", "-c", TRIAL], {"CUDA_VISIBLE_DEVICES": gpu}
    try:
        trial = subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, timeout=PATIENCE
        )
    except subprocess.TimeoutExpired:
        return f"it gave no answer in {PATIENCE} s"
    last_line = trial.stderr.strip().rpartition("\n")[2]
    return (last_line or "torch crashed on it") if trial.returncode else ""
