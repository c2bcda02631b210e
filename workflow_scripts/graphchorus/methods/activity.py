"""How active each node of a timed graph has lately been."""

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.graph.ends import is_symmetric, source_first
from graphchorus.graph.graph import Graph


def activity(graph: Graph, half_life: float, first_meetings: bool = False) -> Floats:
    """2 × nodes: its events as a source and as a target, or only those with a new partner.

    An event counts half once the share `half_life` of the rows has followed it.
    """
    assert graph.rows is not None
    pairs, times = source_first(graph, graph.rows.pairs), graph.times
    order = np.lexsort([graph.encode(pairs), times])
    if first_meetings:
        order = order[np.sort(np.unique(graph.encode(pairs[order]), return_index=True)[1])]
    worth = graph.rows.decay(half_life)[order]
    counts = np.array([np.bincount(ends, worth, graph.n_nodes) for ends in pairs[order].T])
    return np.asarray(counts + counts[::-1] if is_symmetric(graph) else counts, float)
