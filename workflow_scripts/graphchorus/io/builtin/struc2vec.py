"""The air-traffic networks of Ribeiro, Saverese and Figueiredo (2017)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph, one_hot


def read(files: Sequence[Path]) -> Graph:
    """The files are an edge list and a table of each airport's quartile of activity."""
    edge_list, table = files
    nodes, quartiles = np.loadtxt(table, np.int64, skiprows=1, unpack=True)
    order = np.argsort(nodes)
    pairs = np.loadtxt(edge_list, np.int64)
    return numbered_graph(nodes[order], pairs, labels=one_hot(quartiles[order]))
