"""Reading the pickles that some benchmarks come in, without letting them run code."""

import pickle
from collections import defaultdict
from typing import IO, Any

import numpy as np
from scipy import sparse

from graphchorus.common.errors import InputError


def unpickle(stream: IO[bytes]) -> Any:
    """Load a pickle of arrays, sparse matrices and plain containers, and refuse any other."""
    # Python 2 wrote an array's bytes as text, which only latin1 gives back unchanged.
    return _AllowListUnpickler(stream, encoding="latin1").load()


class _AllowListUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (qualified := f"{module}.{name}") not in _ALLOWED:
            raise InputError(f"A pickle asks for {qualified}, which is no part of a dataset.")
        return _ALLOWED[qualified]


def _dtype(code: str, align: int, copy: int) -> np.dtype[Any]:
    # Old pickles give these flags as integers, which NumPy has deprecated.
    return np.dtype(code, bool(align), bool(copy))


# Today's objects, under the names they had when the benchmarks were saved.
_ALLOWED = {
    "__builtin__.list": list,
    "collections.defaultdict": defaultdict,
    "numpy.core.multiarray._reconstruct": np.empty(0).__reduce__()[0],
    "numpy.dtype": _dtype,
    "numpy.ndarray": np.ndarray,
    "scipy.sparse.csr.csr_matrix": sparse.csr_matrix,
}
