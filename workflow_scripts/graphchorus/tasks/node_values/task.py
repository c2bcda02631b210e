"""Regression: predict a number for every node, with an interval."""

from dataclasses import replace
from typing import Any, ClassVar

from graphchorus.common.errors import InputError
from graphchorus.evaluation.names import is_error
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Regressor
from graphchorus.methods.registry import CORE_MEMBERS
from graphchorus.steps.datasets import Dataset
from graphchorus.tasks.base.effort import DefaultMethods
from graphchorus.tasks.node_values.evaluate import EvaluateValues
from graphchorus.tasks.node_values.holdout import SplitValues
from graphchorus.tasks.node_values.model import ValueModel
from graphchorus.tasks.node_values.predict import PredictValues
from graphchorus.tasks.nodes.holdout import SplitLabels
from graphchorus.tasks.nodes.splits import FractionNodes, ListedNodes, NodeSplit, TimeNodes
from graphchorus.tasks.nodes.task import Nodes

FEWEST_VALUES = 10
"""Fewer errors cannot bound nine in ten."""


class NodeValues(Nodes):
    role = Regressor
    label_kind = "values"
    splits: ClassVar = {"fraction": FractionNodes, "files": ListedNodes, "time": TimeNodes}
    known_metrics = default_metrics = ("r2", "rmse", "mae", "spearman")
    methods = DefaultMethods(
        ("mean", "features_only", *CORE_MEMBERS[Regressor]),
        ("residual_sage",),
        essential=(*CORE_MEMBERS[Regressor], "fastrp"),
    )
    model = ValueModel
    question = "Predicting numbers"
    predictor = PredictValues

    @classmethod
    def suits(cls, stats: GraphStats) -> bool:
        return bool(stats.valued_nodes)

    def as_learned(self, stats: GraphStats, split: NodeSplit) -> GraphStats:
        return super().as_learned(
            replace(stats, classes=1, labelled_nodes=stats.valued_nodes), split
        )

    def obstacle(self, stats: GraphStats) -> str | None:
        if stats.classes:
            return "has classes as labels, not numbers (`label_kind: values` reads them as numbers)"
        if not stats.valued_nodes:
            return "has no labels (the keys `nodes` and `label` bring them)"
        if stats.valued_nodes < FEWEST_VALUES:
            return f"has a number for {stats.valued_nodes} nodes, but needs {FEWEST_VALUES}"
        return None

    def usual_metrics(self) -> tuple[str, ...]:
        return self.default_metrics

    def class_names(self, dataset: Dataset) -> str:
        return ""

    def splitter(self, split: NodeSplit) -> type[SplitLabels]:
        return SplitValues

    def evaluator(self, dataset: Dataset, **fields: Any) -> EvaluateValues:
        return EvaluateValues(graph=dataset.structure, **fields)

    def _validate(self) -> None:
        super()._validate()
        if is_error(first := self.metrics[0]):
            raise InputError(
                f"{self.where}.metrics: the first ranks the methods, so it must be a score, and "
                f"{first} is an error. Put r2 or spearman before it."
            )
