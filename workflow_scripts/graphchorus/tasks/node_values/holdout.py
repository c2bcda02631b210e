"""Dividing numeric labels, and putting those that methods see on one scale."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphchorus.common.arrays import Arrays, Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.value_scale import ValueScale
from graphchorus.tasks.nodes.holdout import SplitLabels


class SplitValues(SplitLabels):
    """The scale comes from the training labels alone. The truth keeps the user's unit."""

    def divided(self, graph: Graph) -> tuple[KnownLabels, Arrays]:
        assert graph.values is not None
        known, test, columns = self.split.split(graph, graph.labelled[:, None], self.seed)
        scale = ValueScale.of(graph.values[known.train.nodes])
        truth = {"scale": np.array(scale), "columns": columns}
        for part, nodes in (("valid", known.valid.nodes), ("test", test.nodes)):
            truth |= {f"{part}_nodes": nodes, f"{part}_values": graph.values[nodes]}
        return known_values(graph, scale, known.train.nodes, known.valid.nodes), truth


def known_values(graph: Graph, scale: ValueScale, train: Ints, valid: Ints) -> KnownLabels:
    assert graph.values is not None
    column: NDArray[Any] = scale.scaled(graph.values).astype(np.float32)[:, None]
    return KnownLabels(Labelled(train, column[train]), Labelled(valid, column[valid]))
