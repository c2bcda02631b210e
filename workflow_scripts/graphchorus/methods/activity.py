"""How active each node of a timed graph has lately been."""

import numpy as np

from graphchorus.common.arrays import Floats, first_of_each
from graphchorus.graph.ends import is_symmetric, source_first
from graphchorus.graph.graph import Graph


def activity(graph: Graph, half_life: float, first_meetings: bool = False) -> Floats:
    """2 × nodes: its events as a source and as a target, or only those with a new partner.

    An event counts half once the share `half_life` of the rows has followed it.
    """
    assert graph.rows is not None
    pairs, times = source_first(graph, graph.rows.pairs), graph.times
    # Rows of one time are worth the same, so no order of the rows changes how the sums round.
    order = np.argsort(times)
    if first_meetings:
        order = order[np.sort(first_of_each(graph.encode(pairs)[order]))]
    worth = graph.rows.decay(half_life)[order]
    counts = np.array([np.bincount(ends[order], worth, graph.n_nodes) for ends in pairs.T])
    return np.asarray(counts + counts[::-1] if is_symmetric(graph) else counts, float)
