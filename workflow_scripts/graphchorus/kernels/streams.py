"""Random numbers inside kernels, from SplitMix64 (Steele, Lea and Flood, 2014).

A stream is an array of one uint64, which every draw advances. Seeding costs one assignment, so
each unit of work can have a seed of its own.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from graphchorus.kernels.blocks import aligned_zeros
from graphchorus.kernels.jit import inlined

Seeds: TypeAlias = NDArray[np.uint64]
Stream: TypeAlias = NDArray[np.uint64]

_INCREMENT = np.uint64(0x9E3779B97F4A7C15)


def draw_seeds(rng: np.random.Generator, count: int) -> Seeds:
    return rng.integers(2**64, size=count, dtype=np.uint64)


def new_stream(rng: np.random.Generator) -> Stream:
    stream = aligned_zeros((1,), np.uint64)
    stream[:] = draw_seeds(rng, 1)
    return stream


@inlined
def uniform(stream: Stream) -> float:
    """The stream's next number in [0, 1)."""
    number = next_uniform(stream[0])
    stream[0] += _INCREMENT
    return number


@inlined
def next_uniform(state: np.uint64) -> float:
    """What `uniform` will give for a stream in this state."""
    z = state + _INCREMENT
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    z ^= z >> np.uint64(31)
    return float(np.int64(z >> np.uint64(11))) * 2.0**-53
