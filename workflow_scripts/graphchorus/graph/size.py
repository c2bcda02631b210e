"""Which graphs count as large, and passing over a long table in pieces."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats

LARGE = 2_000_000
"""Nodes and edges together."""
THREADS = 8
"""The most that a step on a large graph keeps busy."""
ROWS_AT_ONCE = 2**15


def is_large(graph: Graph | GraphStats) -> bool:
    if isinstance(graph, GraphStats):
        return graph.nodes + graph.edges > LARGE
    return graph.n_nodes + len(graph.edges) > LARGE


def row_blocks(count: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, max(count, 1), ROWS_AT_ONCE)]


def map_rows(function: Callable[[Any], NDArray[Any]], table: NDArray[Any]) -> NDArray[Any]:
    """For a function of each row alone. Its temporary arrays then stay in the CPU's caches."""
    return np.concatenate([function(table[rows]) for rows in row_blocks(len(table))])
