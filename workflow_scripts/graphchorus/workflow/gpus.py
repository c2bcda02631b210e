"""Spreading a machine's GPU jobs over its GPUs."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from graphchorus.common import locks


@contextmanager
def one_of(gpus: Sequence[str], waits: bool) -> Iterator[str]:
    """Show torch just the first that no job holds. If all are held, wait or else double up."""
    for attempt in count():
        turn = attempt % len(gpus) if waits else attempt
        with locks.opened(locks.JOBS.with_name(f"gpu-{turn}.lock")) as lock:
            if locks.seize(lock) is not False:
                os.environ["CUDA_VISIBLE_DEVICES"] = gpu = gpus[turn % len(gpus)]
                yield gpu
                return
        time.sleep(0.1 * waits)
