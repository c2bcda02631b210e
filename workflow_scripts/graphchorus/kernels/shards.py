"""Skip-gram on two threads, with a result that does not depend on their pace.

Each shard reads walks of its own. The output vectors are dealt into two parts, and a shard predicts
the nodes of one part at a time, against noise from that part, so the shards never touch the same
output (as in GraphVite; Zhu et al., 2019). Where both meet a node in a batch of walks, the second
trains a copy of its input vector, and afterwards the node gets the mean of the two.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import prefetch_item
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.negative_sampling import prefetch_row
from graphchorus.kernels.skipgram import Trainer, Vocabulary, train_on_walks, vocabulary
from graphchorus.kernels.thread_pool import ThreadPool
from graphchorus.kernels.walks import END

NODES_PER_STEP, MOST_STEPS = 8, 2**13
"""In a batch, a shard takes one step for so many nodes, so that few are met by both shards. It
takes at most so many, so that their vectors stay in the CPU's caches from one part to the next."""
LOOKAHEAD = 8
UNMET, MET = 0, -1


def deal(visits: Ints, count: int, rng: np.random.Generator) -> list[Vocabulary]:
    """The visited nodes in `count` random parts of equal size."""
    parts = np.zeros(len(visits), np.int64)
    parts[visits > 0] = rng.permutation(np.count_nonzero(visits)) % count
    return [vocabulary(np.where(parts == part, visits, 0)) for part in range(count)]


def walks_in_batch(n_nodes: int, length: int) -> int:
    """For each shard."""
    return max(min(n_nodes // NODES_PER_STEP, MOST_STEPS) // length, 1)


def input_rows(n_nodes: int, length: int, shards: int) -> int:
    """One for each node, and then room for the copies."""
    return n_nodes + (shards - 1) * walks_in_batch(n_nodes, length) * length


class Shards:
    """Trains `inputs` and `outputs` in place, with a trainer for each of one or two shards.

    The inputs and the trainers are made for `input_rows`.
    """

    def __init__(
        self, inputs: Floats, outputs: Floats, trainers: Sequence[Trainer], pool: ThreadPool
    ) -> None:
        self.inputs, self.outputs, self.trainers, self.pool = inputs, outputs, trainers, pool

    def train(self, walks: Ints, rates: Floats, parts: list[Vocabulary]) -> None:
        """As `train_on_walks`. Every position of every walk is predicted once."""
        train, n_nodes = partial(train_on_walks, self.inputs, self.outputs), len(self.outputs)
        if len(self.trainers) == 1:
            train(walks, walks, rates, parts[0], self.trainers[0])
            return
        size, marks = walks_in_batch(n_nodes, walks.shape[1]), np.zeros(n_nodes, np.int32)
        for start in range(0, len(walks), 2 * size):
            stop = min(start + 2 * size, len(walks))
            halves = slice(start, (start + stop) // 2), slice((start + stop) // 2, stop)
            first, second = (walks[half] for half in halves)
            paces = [rates[half] for half in halves]
            rows, copied = copy_shared(self.inputs, first, second, marks)
            for turned in (parts, parts[::-1]):
                self.pool.map(train, (first, rows), (first, second), paces, turned, self.trainers)
            merge(self.inputs, copied, n_nodes)


@kernel()
def copy_shared(inputs: Floats, first: Ints, second: Ints, marks: Ints) -> tuple[Ints, Ints]:
    """Copy the inputs of the nodes that both sets of walks meet to the rows after the nodes' own.

    Returns the second walks by their rows, and the copied nodes. `marks` has a zero for each node,
    before and after.
    """
    met, rows = first.ravel(), second.flatten()
    copied, count = np.empty(len(rows), np.int32), 0
    for node in met:
        if node != END:
            marks[node] = MET
    for k, node in enumerate(rows):
        prefetch_item(marks, rows[min(k + 4 * LOOKAHEAD, len(rows) - 1)])
        if node != END and marks[node] != UNMET:
            if marks[node] == MET:
                marks[node], copied[count] = len(marks) + count, node
                count += 1
            rows[k] = marks[node]
    for node in met:
        marks[node] = UNMET
    for k in range(count):
        prefetch_row(inputs, copied[min(k + LOOKAHEAD, count - 1)])
        own, copy = inputs[copied[k]], inputs[len(marks) + k]
        for column in range(len(own)):
            copy[column] = own[column]
    return rows.reshape(second.shape), copied[:count]


@kernel()
def merge(inputs: Floats, copied: Ints, n_nodes: int) -> None:
    """Give each of the `copied` nodes the mean of its own row and its copy."""
    for k, node in enumerate(copied):
        prefetch_row(inputs, copied[min(k + LOOKAHEAD, len(copied) - 1)])
        own, copy = inputs[node], inputs[n_nodes + k]
        for column in range(len(own)):
            own[column] = np.float32(0.5) * (own[column] + copy[column])
