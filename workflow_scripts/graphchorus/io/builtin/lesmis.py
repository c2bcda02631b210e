"""The characters of Les Misérables, linked by the chapters they share (Knuth, 1993)."""

from collections.abc import Sequence
from pathlib import Path

import networkx as nx
import numpy as np

from graphchorus.graph.graph import Graph


def read(files: Sequence[Path]) -> Graph:
    """NetworkX carries this graph, so there are no files."""
    novel = nx.les_miserables_graph()
    names = sorted(novel)
    shared = nx.to_scipy_sparse_array(novel, nodelist=names).toarray()
    pairs = np.argwhere(np.triu(shared))
    return Graph.from_pairs(len(names), pairs, shared[*pairs.T], ids=names)
