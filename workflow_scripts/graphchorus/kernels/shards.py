"""Skip-gram on several threads, with a result that does not depend on their pace.

Each shard reads walks of its own. The output vectors are dealt into as many parts, and a shard
predicts the nodes of one part at a time, against noise from that part, so no two shards touch the
same output (as in GraphVite; Zhu et al., 2019). Each has a copy of the input vectors. After a batch
of walks, a node's vector becomes the mean of the copies whose walks met it: mostly just one.
"""

from collections.abc import Sequence
from functools import partial
from itertools import repeat

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.kernels.blocks import zero_table
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.negative_sampling import prefetch_row
from graphchorus.kernels.skipgram import Trainer, Vocabulary, train_on_walks, vocabulary
from graphchorus.kernels.thread_pool import ThreadPool

NODES_PER_STEP = 8
"""In a batch, a shard takes one step for this many nodes, so that few are met by two shards."""
LOOKAHEAD = 8


def deal(visits: Ints, count: int, rng: np.random.Generator) -> list[Vocabulary]:
    """The visited nodes in `count` random parts of equal size."""
    parts = np.zeros(len(visits), np.int64)
    parts[visits > 0] = rng.permutation(np.count_nonzero(visits)) % count
    return [vocabulary(np.where(parts == part, visits, 0)) for part in range(count)]


class Shards:
    """Trains `inputs` and `outputs` in place, with one trainer for each member of the pool."""

    def __init__(
        self, inputs: Floats, outputs: Floats, trainers: Sequence[Trainer], pool: ThreadPool
    ) -> None:
        self.outputs, self.trainers, self.pool = outputs, trainers, pool
        self.copies = (inputs, *(zero_table(*inputs.shape) for _ in trainers[1:]))
        for copy in self.copies[1:]:
            copy[:] = inputs

    def train(self, walks: Ints, rates: Floats, parts: list[Vocabulary]) -> None:
        """As `train_on_walks`. Every position of every walk is predicted once."""
        pool, n_nodes, outputs = self.pool, len(self.outputs), repeat(self.outputs)
        if pool.size == 1:
            train_on_walks(self.copies[0], self.outputs, walks, rates, parts[0], self.trainers[0])
            return
        size = pool.size * max(n_nodes // NODES_PER_STEP // walks.shape[1], 1)
        for start in range(0, len(walks), size):
            shares = np.array_split(walks[start : start + size], pool.size)
            paces = np.array_split(rates[start : start + size], pool.size)
            for turn in range(pool.size):
                turned = parts[turn:] + parts[:turn]
                pool.map(train_on_walks, self.copies, outputs, shares, paces, turned, self.trainers)
            met = np.zeros((pool.size, n_nodes + 1), bool)  # The last column takes the walks' −1s.
            for shard, share in enumerate(shares):
                met[shard, share] = True
            nodes = np.flatnonzero(met[:, :-1].any(axis=0))
            pool.map(partial(merge, self.copies, met), np.array_split(nodes, pool.size))


@kernel(nogil=True)
def merge(copies: tuple[Floats, ...], met: Bools, nodes: Ints) -> None:
    """In every copy, give each of `nodes` the mean of its rows in the copies that `met` it."""
    mean = np.empty(copies[0].shape[1], np.float32)
    for k, node in enumerate(nodes):
        mean[:] = 0
        share = np.float32(1 / met[:, node].sum())
        for shard, copy in enumerate(copies):
            prefetch_row(copy, nodes[min(k + LOOKAHEAD, len(nodes) - 1)])
            if met[shard, node]:
                for column in range(len(mean)):
                    mean[column] += share * copy[node, column]
        for copy in copies:
            for column in range(len(mean)):
                copy[node, column] = mean[column]
