"""Palette-WL (Zhang and Chen, 2017): ordering a subgraph's nodes by their roles around its pair."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.subgraphs import NOBODY, UNREACHED, Subgraphs, distances

LOG_UNIT = 2**28
"""Logarithms are whole multiples of its inverse, so that a sum does not depend on its order."""
COLOUR_UNIT = 2**48
"""More than any sum of such logarithms."""


@kernel()
def ordered_adjacencies(subgraphs: Subgraphs, size: int) -> Floats:
    """For each subgraph, the adjacency matrix of its first `size` nodes in Palette-WL order."""
    starts, neighbours = subgraphs.starts, subgraphs.neighbours
    matrices = np.zeros((len(starts) - 1, size, size), np.float32)
    logs = log_primes(max(np.diff(starts)))
    for k in range(len(matrices)):
        indptr = subgraphs.indptr[starts[k] : starts[k + 1] + 1]
        colours = refine(indptr, neighbours, distance_colours(indptr, neighbours), logs)
        # Nodes of one colour keep the subgraph's order, which is random.
        place = _dense_ranks(colours * len(colours) + np.arange(len(colours)))
        for i in range(len(place)):
            for j in neighbours[indptr[i] : indptr[i + 1]]:
                if max(place[i], place[j]) < size:
                    matrices[k, place[i], place[j]] = 1
    return matrices


@kernel()
def distance_colours(indptr: Ints, neighbours: Ints) -> Ints:
    """Nodes ranked by the geometric mean of their distances to the pair, which comes first."""
    far = 2 * len(indptr)
    product = np.ones(len(indptr) - 1, np.int64)
    for end in range(2):
        for i, hops in enumerate(distances(indptr, neighbours, end, NOBODY)):
            product[i] *= far if hops == UNREACHED else hops
    return _dense_ranks(product)


@kernel()
def refine(indptr: Ints, neighbours: Ints, colours: Ints, logs: Ints) -> Ints:
    """Split each colour by Σ log prime(colour) over a node's neighbours, until none splits."""
    while True:
        hashes = colours * COLOUR_UNIT
        for i in range(len(colours)):
            for j in neighbours[indptr[i] : indptr[i + 1]]:
                hashes[i] += logs[colours[j]]
        refined = _dense_ranks(hashes)
        if max(refined) == max(colours):
            return refined
        colours = refined


@kernel()
def log_primes(count: int) -> Ints:
    """The logarithms of the first primes, times `LOG_UNIT`."""
    logs, number = np.empty(count, np.int64), 1
    for k in range(count):
        number, divisor = number + 1, 2
        while divisor * divisor <= number:
            number, divisor = (number, divisor + 1) if number % divisor else (number + 1, 2)
        logs[k] = round(np.log(number) * LOG_UNIT)
    return logs


@kernel()
def _dense_ranks(keys: Ints) -> Ints:
    order, ranks = np.argsort(keys), np.zeros(len(keys), np.int64)
    for k in range(1, len(keys)):
        ranks[order[k]] = ranks[order[k - 1]] + (keys[order[k]] > keys[order[k - 1]])
    return ranks
