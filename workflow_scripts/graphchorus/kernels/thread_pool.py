"""A fixed number of pieces of work at once, on as many threads as the job was given."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self, TypeVar

import numba

Result = TypeVar("Result")


class ThreadPool:
    """`size` says how the work is cut, and so may shape a result. The threads only set its pace.

    Pieces that run at once must not write what another reads, and should be `nogil` kernels.
    Threads that wait sleep, so a busy machine loses no CPU time to them.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.threads = threads = min(size, numba.config.NUMBA_NUM_THREADS)
        self._pool = ThreadPoolExecutor(threads)
        self._map: Callable[..., Iterable[Any]] = self._pool.map if threads > 1 else map

    def map(self, function: Callable[..., Result], *arguments: Iterable[Any]) -> list[Result]:
        return list(self._map(function, *arguments))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown()
