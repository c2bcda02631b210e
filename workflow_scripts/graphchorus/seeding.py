"""Independent random streams from one seed."""

from zlib import crc32

import numpy as np


def generator(seed: int, purpose: str) -> np.random.Generator:
    """The stream of `seed` for one purpose.

    With a shared stream, a method's training negatives would repeat the split's test negatives.
    """
    return np.random.default_rng([seed, crc32(purpose.encode())])
