"""From a dataset entry to a graph."""

import numpy as np
import pandas as pd

from graphchorus.data.graph import Graph
from graphchorus.data.network import Network
from graphchorus.data.reading.source import FileSource
from graphchorus.errors import InputError


def read_files(source: FileSource) -> Graph:
    """Read the user's files, or raise an `InputError` that says what to change."""
    for path in filter(None, [source.edges, source.nodes]):
        if not path.is_file():
            raise InputError(f"{path}: no such file.")
    edges = pd.read_csv(source.edges, dtype=str, na_filter=False)
    nodes = pd.read_csv(source.nodes, dtype=str, index_col=0) if source.nodes else pd.DataFrame()
    nodes.index = nodes.index.astype(str)
    ids = pd.Index(sorted({*edges.iloc[:, 0], *edges.iloc[:, 1], *nodes.index}))
    pairs = np.column_stack([ids.get_indexer(pd.Index(edges.iloc[:, end])) for end in (0, 1)])
    weights = edges["weight"].to_numpy(float) if "weight" in edges else None
    network = Network.from_pairs(len(ids), pairs, weights, directed=bool(source.directed))
    if source.label is None:
        return Graph(list(ids), network)
    labels = pd.get_dummies(nodes[source.label].reindex(ids))
    return Graph(list(ids), network, list(labels.columns), labels.to_numpy(bool))
