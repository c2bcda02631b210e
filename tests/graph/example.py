"""A graph with every field set."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from graphchorus.graph.graph import LINK, TEST, TRAIN, UNUSED, VALID, Graph
from graphchorus.graph.rows import Rows


def full_graph(directed=False):
    """0 and 2 are linked at times 1 and 4, 1 and 2 at time 2, and 1 and 3 at time 3."""
    rows = Rows(
        np.array([[0, 2], [1, 2], [1, 3], [2, 0]]),
        weights=np.array([1.0, 2, 4, 8]),
        times=np.array([1.0, 2, 3, 4]),
        relations=np.array([0, 1, 1, 0]),
        merge="max",
    )
    graph = Graph.from_pairs(
        4,
        rows.pairs,
        directed=directed,
        features=sparse.csr_array(np.array([[1, 0, 0], [0, 2, 0], [0, 0, 0], [3, 4, 0]], "f")),
        sides=np.array([False, False, True, True]),
        node_types=np.array([0, 0, 1, 2]),
        activity=np.arange(8.0).reshape(4, 2),
        compress_weights=False,
    ).of_rows(rows)
    return replace(
        graph,
        ids=["007", "NA", "東京", ""],
        names=["Bond", "NA", "Tokyo", ""],
        classes=["red", "blue"],
        positive="red",
        labels=np.array([[1, 0], [0, 1], [1, 1], [0, 0]], bool),
        values=np.array([0.5, np.nan, -2, 1e300]),
        label_times=np.array([2.5, np.nan, 4, 1]),
        public_splits=np.array([[TRAIN, VALID, TEST, UNUSED]]),
        public_links=np.array([[TEST, LINK, 0, 2]]),
        edge_classes=["near", "far"],
        edge_labels=np.eye(len(graph.edges), 2, dtype=bool),
        feature_names=["age", "team=a", "team=b"],
        feature_columns=["age", "team"],
        feature_encoding=[
            {"kind": "number", "column": "age", "fill": [0.5], "gap_indicator": [False]},
            {"kind": "categories", "column": "team", "categories": ["a", "b"], "separator": None},
        ],
        texts={"motto": ["to be", "", "or not", "to be"]},
        relation_names=["buys", "views"],
        node_type_names=["user", "book", "film"],
        receipt={"rows": 4},
    )
