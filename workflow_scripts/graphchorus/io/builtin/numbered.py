"""What the benchmark formats share: their nodes and classes are numbers."""

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.graph.graph import TEST, TRAIN, UNUSED, VALID, Graph


def numbered_graph(
    nodes: Ints,
    pairs: Ints,
    *,
    features: Floats | sparse.sparray | None = None,
    labels: Bools | None = None,
    classes: list[str] | None = None,
    public_splits: Ints | None = None,
) -> Graph:
    """An undirected, unweighted graph on `nodes`, the source's numbers in increasing order.

    `pairs` holds those numbers. Classes without names are named by their column in `labels`.
    """
    if features is not None:
        features = sparse.csr_array(features, dtype=np.float32).sorted_indices()
    if classes is None:
        classes = [] if labels is None else [str(column) for column in range(labels.shape[1])]
    return Graph.from_pairs(
        len(nodes),
        np.searchsorted(nodes, pairs),
        features=features,
        ids=[str(node) for node in nodes.tolist()],
        classes=classes,
        labels=labels,
        public_splits=public_splits,
    )


def one_hot(class_of_node: Ints) -> Bools:
    """Nodes × classes, for classes numbered from 0."""
    return np.eye(class_of_node.max() + 1, dtype=bool)[class_of_node]


def parts_from_masks(train: Bools, valid: Bools, test: Bools) -> Ints:
    """Each node's part, in the shape of the masks."""
    return np.select([train, valid, test], [TRAIN, VALID, TEST], UNUSED).astype(np.int8)


def public_rows(part: int, roles: Ints | int, pairs: Ints) -> Ints:
    """Rows of `Graph.public_links`."""
    rows = np.empty((len(pairs), 2 + pairs.shape[1]), np.int32)
    rows[:, 0], rows[:, 1], rows[:, 2:] = part, roles, pairs
    return rows
