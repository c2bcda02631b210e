"""The decorator that compiles a kernel and caches it safely."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from graphchorus.common.caches import usual_cache, writable

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> str:
    # numba does not notice an edit to a kernel called from another file; a new folder does.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = writable(Path(numba.config.CACHE_DIR or usual_cache()), usual_cache())
    return str(root / f"kernels-{hashlib.sha256(sources).hexdigest()[:16]}")


_CACHE_FOLDER = _cache_folder()


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit` with these options, cached outside the package, which may be read-only."""

    def compile_on_first_call(function: Function) -> Function:
        # numba fixes a function's cache folder on decoration, so other code keeps its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
        try:
            return cast(Function, numba.njit(cache=True, **options)(function))
        finally:
            numba.config.CACHE_DIR = theirs

    return compile_on_first_call


inlined = kernel(forceinline=True, _nrt=False)
"""For a helper in an inner loop, which neither allocates nor returns an array. numba would count
references to its arguments with atomic instructions, which can take longer than its work."""
