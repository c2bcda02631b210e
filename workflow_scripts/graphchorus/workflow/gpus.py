"""Spreading a machine's GPU jobs over its GPUs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from graphchorus.common import locks


@contextmanager
def one_of(gpus: Sequence[str]) -> Iterator[str]:
    """Show torch just the first that no job holds; once all are held, go round again."""
    for turn in count():
        with locks.opened(locks.JOBS.with_name(f"gpu-{turn}.lock")) as lock:
            if locks.seize(lock) is not False:
                os.environ["CUDA_VISIBLE_DEVICES"] = gpu = gpus[turn % len(gpus)]
                yield gpu
                return
