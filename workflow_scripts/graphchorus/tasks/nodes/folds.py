"""Dividing the known labels for the fits that predict, which nothing tests."""

from typing import Literal

import numpy as np

from graphchorus.common.arrays import Bools
from graphchorus.graph.graph import Graph
from graphchorus.tasks.nodes.splits import Division, NodeSplit, stratified_order

FOLDS = 5
FEW_LABELS = 200


class FoldOfNodes(NodeSplit):
    """One of the folds on which labels are predicted: each labelled node is held out once."""

    kind: Literal["fold"] = "fold"
    fold: int

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        nodes = stratified_order(labels, seed)
        held_out = np.arange(len(nodes)) % FOLDS == self.fold
        rest = nodes[~held_out]
        # An eighth of a few labels is too little to choose on.
        every = 4 if len(rest) < FEW_LABELS else 8
        validates = np.arange(len(rest)) % every == every - 1
        return Division(rest[~validates], rest[validates], nodes[held_out])

    def description(self) -> str:
        return f"fold {self.fold + 1} of {FOLDS}"
