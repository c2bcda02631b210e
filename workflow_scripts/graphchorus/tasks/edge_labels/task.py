"""Edge classification, by a column of the edges or by their ends' labels."""

from typing import ClassVar

from graphchorus.common.errors import InputError
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import EdgeClassifier
from graphchorus.steps.datasets import Dataset
from graphchorus.tasks.base.effort import DefaultMethods
from graphchorus.tasks.nodes.classification import Classification
from graphchorus.tasks.nodes.holdout import Labelling
from graphchorus.tasks.nodes.splits import FractionNodes, NodeSplit, PerClassNodes


class EdgeLabels(Classification):
    role = EdgeClassifier
    splits: ClassVar = {"fraction": FractionNodes, "per_class": PerClassNodes}
    own_keys = ("labels",)
    default_metrics = ("micro_f1", "macro_f1")
    methods = DefaultMethods(
        ("deepwalk",), ("line", "dpbcne"), ("line_graph_deepwalk", "gcn_stack"), ("deepwalk",)
    )

    def obstacle(self, stats: GraphStats) -> str | None:
        if self.labelling(stats) == "ends":
            return super().obstacle(stats)
        if stats.edge_classes < 2:
            return "has under 2 classes of edges (the key `edge_label` names their column)"
        return None

    def split(self, dataset: Dataset) -> NodeSplit:
        if (split := super().split(dataset)).inductive:
            raise InputError(f"{self.where}.split.inductive: only a split of nodes can hide them.")
        return split

    def protocol(self, dataset: Dataset) -> str:
        origin = "their ends' labels" if self.labelling(dataset.stats) == "ends" else "a column"
        return f"Edge classification, labelled by {origin}; {self.split(dataset).description()}"

    def labelling(self, stats: GraphStats) -> Labelling:
        return self.config.labels or ("column" if stats.edge_classes else "ends")
