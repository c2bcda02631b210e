"""Cora, Citeseer and Pubmed, with the public split of Yang, Cohen and Salakhutdinov (2016)."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from scipy import sparse

from graphchorus.graph.graph import TEST, TRAIN, UNUSED, VALID, Graph
from graphchorus.io.builtin.numbered import numbered_graph
from graphchorus.io.builtin.unpickling import unpickle

VALIDATION_NODES = 500


def read(files: Sequence[Path]) -> Graph:
    """The files are `allx`, `ally`, `tx`, `ty`, `y`, `graph` and `test.index`."""
    *pickles, test_index = files
    first_features, first_labels, test_features, test_labels, train_labels, neighbours = (
        unpickle(BytesIO(file.read_bytes())) for file in pickles
    )
    test_nodes = np.loadtxt(test_index, np.int64)
    n_nodes, n_train = len(neighbours), len(train_labels)

    # Fifteen of Citeseer's nodes have no row, and so stay without features or a label.
    node_of_row = np.concatenate([np.arange(len(first_labels)), test_nodes])
    rows_to_nodes = sparse.eye_array(n_nodes, format="csr")[:, node_of_row]

    parts = np.full((1, n_nodes), UNUSED, np.int8)
    parts[0, :n_train] = TRAIN
    parts[0, n_train : n_train + VALIDATION_NODES] = VALID
    parts[0, test_nodes] = TEST

    return numbered_graph(
        np.arange(n_nodes),
        np.array([(u, v) for u in neighbours for v in neighbours[u]]),
        features=rows_to_nodes @ sparse.vstack([first_features, test_features]),
        labels=rows_to_nodes @ np.vstack([first_labels, test_labels]) > 0,
        public_splits=parts,
    )
