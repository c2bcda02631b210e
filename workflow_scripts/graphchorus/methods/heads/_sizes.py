"""What the cost of a head assumes of the vectors."""

from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.heads._rows import ENOUGH_LABELS

DIMENSIONS = 256
"""Between one embedder's 128 and the 384 of a concatenation."""


def vectors_mb(rows: float) -> float:
    """The size of so many vectors in float64."""
    return table_mb(rows, DIMENSIONS, itemsize=8)


def scoring_by_vectors(stats: GraphStats, pairs: int) -> Cost:
    seconds = (stats.nodes + pairs) / 2e6
    return Cost.for_pairs(stats, pairs).plus(3 * vectors_mb(stats.nodes), seconds)


def regression(stats: GraphStats, rows: int, known: float, classes: int) -> Cost:
    """Three fits to the `known` rows, each of which then scores all the `rows`."""
    if is_large(stats) and rows == stats.nodes:
        known = known if stats.sought_nodes or classes == 1 else min(known, ENOUGH_LABELS * classes)
        mem_mb = table_mb(rows, DIMENSIONS // 2 + 16 * classes) + 2 * vectors_mb(known)
        return Cost(400 + mem_mb, 1 + rows / 4e5 + known * (6 + classes) * 1e-5)
    fits = known * (10 + classes) * (3 if stats.multi_label else 1) * 4e-6
    return Cost.for_size(stats).plus(3 * vectors_mb(rows) + rows * classes / 30_000, 0.1 + fits)
