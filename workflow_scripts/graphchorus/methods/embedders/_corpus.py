"""Random walks as a corpus that can be read many times, and is never held whole."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from graphchorus.common.arrays import Ints
from graphchorus.common.progress import progress

if TYPE_CHECKING:
    from graphchorus.kernels.thread_pool import ThreadPool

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

    @property
    def n_chunks(self) -> int:
        return self.rounds * len(self._cuts)

    @property
    def _cuts(self) -> range:
        return range(0, len(self.starts), max(STEPS_PER_CHUNK // self.length, 1))

    def chunks(self, pool: ThreadPool | None = None) -> Iterator[Ints]:
        """The walks, a few megabytes at a time. A pool makes the same ones sooner."""
        from graphchorus.kernels.streams import draw_seeds

        rng, size = np.random.default_rng(self.seed), self._cuts.step
        for _ in range(self.rounds):
            starts = rng.permutation(self.starts).astype(np.int32)
            seeds = draw_seeds(rng, len(starts))
            for k in self._cuts:
                chunk = starts[k : k + size], seeds[k : k + size]
                if pool is None:
                    yield self.walker(*chunk, self.length)
                else:
                    shares = (np.array_split(column, pool.size) for column in chunk)
                    yield np.concatenate(pool.map(self.walker, *shares, repeat(self.length)))

    def visits(self, pool: ThreadPool | None = None) -> Ints:
        """How often each node occurs."""
        visits = np.zeros(self.n_nodes + 1, np.int64)  # The last entry takes the −1s.
        for walks in progress(self.chunks(pool), "batches of walks counted", self.n_chunks):
            np.add.at(visits, walks.ravel(), 1)
        return visits[:-1]
