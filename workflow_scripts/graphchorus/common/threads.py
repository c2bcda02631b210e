"""A threaded BLAS would round differently with each number of threads, so methods get one."""

import sys
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import cast

from threadpoolctl import ThreadpoolController


def single_threaded() -> AbstractContextManager[object]:
    return cast(AbstractContextManager[object], _controller(len(sys.modules)).limit(limits=1))


@lru_cache(maxsize=1)
def _controller(modules: int) -> ThreadpoolController:
    """The search for libraries takes milliseconds, and only an import can add one."""
    return ThreadpoolController()
