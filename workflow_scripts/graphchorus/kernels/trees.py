"""Evaluating many small decision trees."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel

BLOCK = 128
"""Rows that descend a tree together, so that the processor need not wait for any one of them."""


@kernel(nogil=True)
def sum_of_leaves(
    x: Floats,
    roots: Ints,
    depths: Ints,
    columns: Ints,
    thresholds: Floats,
    children: Ints,
    values: Floats,
) -> Floats:
    """For each row of `x`, the sum over the trees of the value of the leaf that it ends in.

    A row goes to a node's second child if it exceeds the threshold. A leaf is its own child.
    """
    sums, at = np.zeros(len(x)), np.empty(BLOCK, np.uint32)
    for start in range(0, len(x), BLOCK):
        block = np.ascontiguousarray(x[start : start + BLOCK])
        for tree in range(len(roots)):
            at[:] = roots[tree]
            for _ in range(depths[tree]):
                for row in range(len(block)):
                    node = at[row]
                    at[row] = children[node, np.uint8(block[row, columns[node]] > thresholds[node])]
            for row in range(len(block)):
                sums[start + row] += values[at[row]]
    return sums
