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
    # Rows of one time are worth the same, so no order of the rows changes how the sums round.
    rows = graph.rows[graph.rows.in_time()]
    pairs, worth = source_first(graph, rows.pairs), rows.decay(half_life)
    if first_meetings:
        firsts = np.sort(first_of_each(graph.encode(pairs)))
        pairs, worth = pairs[firsts], worth[firsts]
    counts = np.array([np.bincount(ends, worth, graph.n_nodes) for ends in pairs.T])
    return np.asarray(counts + counts[::-1] if is_symmetric(graph) else counts, float)
