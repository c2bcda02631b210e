"""Randomness that repeats: independent streams from one seed, and hashes of numbers."""

from zlib import crc32

import numpy as np

from graphchorus.common.arrays import Ints


def generator(seed: int, purpose: str) -> np.random.Generator:
    """The stream of `seed` for one purpose.

    With a shared stream, a method's training negatives would repeat the split's test negatives.
    """
    return np.random.default_rng([seed, crc32(purpose.encode())])


def scrambled(numbers: Ints) -> Ints:
    """Each number's Fibonacci hash, whose high bits serve as a draw that depends on it alone."""
    return numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
