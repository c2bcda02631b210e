"""A driver and a torch that do nothing but list GPUs, and multiply or fail on them."""

import os

NO_KERNELS = "CUDA error: no kernel image is available for execution on the device"
# As in torch, a GPU counts as available whether or not it can compute.
TORCH = """
import os, types, numpy

FAULTS = {faults!r}
cuda = types.SimpleNamespace(is_available=lambda: True, device_count=lambda: len(FAULTS))

def ones(*shape, device):
    gpu = int(os.environ["CUDA_VISIBLE_DEVICES"])
    with open({log!r}, "a") as log:
        print(gpu, file=log)
    if FAULTS[gpu]:
        raise RuntimeError(FAULTS[gpu] + "\\nFor debugging consider passing CUDA_LAUNCH_BLOCKING=1")
    return numpy.ones(shape)
"""


def pretend_gpus(folder, faults, driver="580.1"):
    """The environment of a machine with a GPU for each fault. An empty fault is none."""
    (folder / "torch.py").write_text(TORCH.format(faults=faults, log=str(folder / "trials")))
    cards = "".join(f"echo GPU-{number}, {driver}\n" for number in range(len(faults)))
    (folder / "nvidia-smi").write_text(f"#!/bin/sh\n{cards}")
    (folder / "nvidia-smi").chmod(0o755)
    (folder / "trials").write_text("")
    return {
        "PATH": f"{folder}:{os.environ['PATH']}",
        "PYTHONPATH": str(folder),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "CUDA_VISIBLE_DEVICES": ",".join(map(str, range(len(faults)))),
    }


def trials(folder):
    """The GPUs that torch was asked to compute on."""
    return sorted((folder / "trials").read_text().split())
