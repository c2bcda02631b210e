"""struc2vec's distances as they are defined, for the tests and the benchmark."""

from collections import Counter
from itertools import accumulate
from math import inf

from scipy.sparse.csgraph import shortest_path


def rings(graph, node, layers):
    """For each k, the sorted (degree, count) runs of the nodes exactly k hops away."""
    hops = shortest_path(graph.adjacency, unweighted=True, indices=node)
    return [sorted(Counter(graph.degrees[hops == k].tolist()).items()) for k in range(layers)]


def plain_warping(a, b):
    best = [[inf] * (len(b) + 1) for _ in range(len(a) + 1)]
    best[0][0] = 0
    for i, (x, x_count) in enumerate(a):
        for j, (y, y_count) in enumerate(b):
            cost = (max(x, y) / min(x, y) - 1) * max(x_count, y_count)
            best[i + 1][j + 1] = cost + min(best[i][j], best[i][j + 1], best[i + 1][j])
    return best[-1][-1]


def plain_distances(first_rings, second_rings):
    both = zip(first_rings, second_rings, strict=True)
    return list(accumulate(plain_warping(a, b) if a and b else inf for a, b in both))
