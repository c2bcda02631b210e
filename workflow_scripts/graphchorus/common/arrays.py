"""Names for the kinds of array that pass between modules."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Pairs: TypeAlias = NDArray[np.int64]
"""One row of two node numbers for each pair."""
Arrays: TypeAlias = Mapping[str, NDArray[Any]]
"""Named arrays: what a step returns, and what an `.npz` artifact holds."""
