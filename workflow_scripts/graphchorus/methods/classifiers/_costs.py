"""What the classifiers' paths for large graphs are expected to take."""

from math import ceil

from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost, table_mb


def of_tables(stats: GraphStats, held: float, written: float) -> Cost:
    """Holding so many float32 tables of nodes × classes at once, and writing so many in all."""
    table = table_mb(stats.nodes, stats.classes + 1)
    return Cost(300 + held * table, 0.2 + written * table / 2000)


def of_passes(stats: GraphStats, passes: float, tables: float, features: bool = False) -> Cost:
    """Spreading a value of each class over the edges, with so many tables held at once."""
    lines, entries = ceil((stats.classes + 1) / 16), stats.feature_entries * features
    mem_mb = stats.edges / 22_000 + table_mb(stats.nodes, 40 * lines) + entries / 40_000
    seconds = passes * lines * (stats.edges + 3 * stats.nodes) / 5e7 + entries / 8e6
    return of_tables(stats, tables, 3 * tables).plus(mem_mb, seconds)


def of_trees(stats: GraphStats, passes: float, trees: int, fitted: float) -> Cost:
    """Describing every node, fitting trees to so many rows, and scoring all nodes and classes."""
    boosting = trees * (fitted / 4e6 + stats.nodes * stats.classes / 1e8)
    describing = of_passes(stats, passes, 5, features=True).plus(0, stats.edges / 2.2e6)
    return describing.plus(stats.nodes / 6000, 2 + boosting)
