"""`python -m graphchorus.workflow.run_job PLAN KEY USABLE GPUS THREADS`: run a saved plan's job."""

import logging
import os
import sys
import traceback
from contextlib import nullcontext
from pathlib import Path


def main(plan: str, key: str, usable_threads: str, gpus: str, threads: str) -> None:
    """Return if every step succeeds, and exit with the reason if one does not."""
    limit_threads(min(threads, usable_threads, key=int))
    # Libraries read their limits on import.
    from graphchorus.common import locks, progress
    from graphchorus.common.errors import InputError, explain
    from graphchorus.workflow.job_log import DONE, FAILED, PROGRESS

    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(logging.Formatter(f"{PROGRESS}%(message)s"))
    progress.LOG.handlers = [handler]
    progress.LOG.setLevel(logging.INFO)
    try:
        with locks.opened(locks.JOBS) as lock:
            locks.share(lock)
            _run(Path(plan), key, "cuda" if int(gpus) else "cpu")
            print(DONE, flush=True)
    except (InputError, OSError) as error:
        # These are the user's to fix, and a traceback would only bury the message.
        sys.exit(FAILED + " ".join(explain(error).splitlines()))
    except Exception as error:
        traceback.print_exc()
        kind = "Out of memory" if isinstance(error, MemoryError) else type(error).__name__
        sys.exit(FAILED + " ".join(f"{kind}: {error}".splitlines()).removesuffix(": "))


def limit_threads(threads: str) -> None:
    """Give them all to our kernels: a threaded BLAS would round differently with each number."""
    os.environ["NUMBA_NUM_THREADS"] = threads
    for library in ("OMP", "OPENBLAS", "GOTO", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"


def _run(plan: Path, key: str, device: str) -> None:
    from graphchorus.common.errors import InputError
    from graphchorus.steps.encoding import decode
    from graphchorus.steps.keys import edited
    from graphchorus.steps.running import run_step
    from graphchorus.steps.stores import FolderStore
    from graphchorus.workflow.gpus import one_of
    from graphchorus.workflow.job_log import opening
    from graphchorus.workflow.saved_plan import load_job

    _, work = load_job(plan, key)
    shares_gpus = device == "cuda" and work["local_gpus"]
    with one_of(work["local_gpus"], work["waits"]) if shares_gpus else nullcontext() as gpu:
        print(opening(work["stage"], f"GPU {gpu}" if gpu else device), flush=True)
        for path in edited(work["sources"]):
            raise InputError(f"{path} changed during the run. Start the run again.")
        store = FolderStore(Path(work["root"]), trusting=True)
        for step in map(decode, work["steps"]):
            # An earlier attempt may have finished some.
            if step.key == key or not store.has(step):
                print(f"{step.title}, into {step.folder}", flush=True)
                run_step(step, store, device)


if __name__ == "__main__":
    main(*sys.argv[1:])
