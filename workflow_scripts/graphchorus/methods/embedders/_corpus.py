"""Random walks as a corpus that can be read many times, and is never held whole."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from graphchorus.arrays import Ints

Walker: TypeAlias = Callable[[Ints, NDArray[np.uint64], int], Ints]
"""From starts, their seeds and a length to a matrix of walks. One that ends early has −1s."""

STEPS_PER_CHUNK = 2**20


@dataclass(frozen=True, eq=False)
class Corpus:
    """`rounds` walks from each start, in shuffled order. Every reading gives the same walks."""

    walker: Walker
    n_nodes: int
    starts: Ints
    rounds: int
    length: int
    seed: int

    def __len__(self) -> int:
        return self.rounds * len(self.starts)

    def chunks(self) -> Iterator[Ints]:
        """The walks, a few megabytes at a time."""
        rng = np.random.default_rng(self.seed)
        size = max(STEPS_PER_CHUNK // self.length, 1)
        for _ in range(self.rounds):
            starts = rng.permutation(self.starts).astype(np.int32)
            seeds = rng.integers(2**64, size=len(starts), dtype=np.uint64)
            for k in range(0, len(starts), size):
                yield self.walker(starts[k : k + size], seeds[k : k + size], self.length)

    def visits(self) -> Ints:
        """How often each node occurs."""
        visits = np.zeros(self.n_nodes, np.int64)
        for walks in self.chunks():
            visits += np.bincount(walks[walks >= 0], minlength=self.n_nodes)
        return visits
