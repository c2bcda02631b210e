"""`python -m graphchorus.stages STAGE GPUS INPUT... OUTPUT...`, with the job's spec on stdin."""

import json
import os
import resource
import sys
import time
from contextlib import nullcontext, suppress
from pathlib import Path


def main(stage: str, gpus: str, *paths: str) -> None:
    started = time.monotonic()
    # Snakemake puts a job's threads there.
    limit_threads(os.environ.get("OMP_NUM_THREADS", "1"))
    # Libraries read their limits on import.
    from graphchorus.common.files import save_json
    from graphchorus.stages.performing import opening, perform
    from graphchorus.stages.work import Work
    from graphchorus.workflow.gpus import one_of

    spec = json.load(sys.stdin)
    inputs = dict(zip(spec["inputs"], map(Path, paths), strict=False))
    outputs = [Path(path) for path in paths[len(inputs) :]]
    work = Work(spec["settings"], inputs, spec["files"], outputs[0], "cuda" if int(gpus) else "cpu")
    with one_of(spec["gpus"]) if int(gpus) and spec["gpus"] else nullcontext() as gpu:
        device = f"GPU {gpu}" if gpu else work.device
        print(opening(stage, device), flush=True)
        perform(stage, work, outputs)
    if stage != "publish":
        # The result is safe by now, and a full disk must not cost it.
        with suppress(OSError):
            save_json(work.folder / "usage.json", _usage(started))


def limit_threads(threads: str) -> None:
    """Give them all to our kernels: a threaded BLAS would round differently with each number."""
    os.environ["NUMBA_NUM_THREADS"] = threads
    for library in ("OMP", "OPENBLAS", "GOTO", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"


def _usage(started: float) -> dict[str, float]:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "seconds": round(time.process_time(), 3),
        "wall_seconds": round(time.monotonic() - started, 3),
        "peak_mb": round(peak / (2**20 if sys.platform == "darwin" else 2**10)),
    }


if __name__ == "__main__":
    main(*sys.argv[1:])
