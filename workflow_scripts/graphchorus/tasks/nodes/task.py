"""Planning the classification of nodes or of edges: split the labels, classify, evaluate."""

from typing import ClassVar

from graphchorus.common.errors import InputError
from graphchorus.data.splits.kinds import EDGE_SPLITS, NODE_SPLITS
from graphchorus.evaluation.names import LABEL_METRICS
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, EdgeClassifier, Method
from graphchorus.methods.costs import Cost
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Job
from graphchorus.study.holdouts import LabelHoldout
from graphchorus.tasks.base import Task
from graphchorus.tasks.nodes.splits import NodeSplit, PublicNodes


class Nodes(Task[NodeSplit]):
    role: ClassVar[type[Method]] = Classifier
    splits = NODE_SPLITS
    known_metrics = LABEL_METRICS
    default_metrics = ("accuracy", "macro_f1")

    def obstacle(self, stats: GraphStats) -> str | None:
        if not stats.classes:
            return "has no labels (the keys `nodes` and `label` bring them)"
        if stats.classes < 2 or stats.labelled_nodes < stats.classes + 3:
            return (
                f"has {stats.labelled_nodes} labelled nodes in {stats.classes} classes, but needs "
                "2 classes and 3 more labelled nodes than classes"
            )
        return None

    def protocol(self, dataset: Dataset) -> str:
        return f"Node classification; {self.split(dataset).describe()}"

    def usual_metrics(self) -> tuple[str, ...]:
        # With several labels a node, accuracy asks for the exact set, and is mostly noise.
        several = any(dataset.stats.multi_label for dataset in self.datasets)
        return ("micro_f1", "macro_f1") if several else self.default_metrics

    def labels(self, stats: GraphStats) -> str:
        return "nodes"

    def split(self, dataset: Dataset) -> NodeSplit:
        if self.config.split is None and dataset.stats.public_splits:
            return PublicNodes()
        split = self.parse_split("fraction")
        if isinstance(split, PublicNodes) and not dataset.stats.public_splits:
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} has no public split. "
                "Choose the kind per_class, fraction or files."
            )
        return split

    def plan_evaluation(self, dataset: Dataset, seed: int) -> Job:
        specs, labels = self.measured(dataset), self.labels(dataset.stats)
        self._refuse_blind_tuning(dataset)
        holdout = LabelHoldout(dataset, self.split(dataset), seed, f"{self.where}.split", labels)
        inputs = {"known": holdout.job / "known.npz", "truth": holdout.job / "truth.npz"}
        inputs["network"] = holdout.problem.graph
        inputs |= holdout.problem.notes(specs, "whole")
        for method, spec in specs.items():
            inputs[f"scores/{method}"] = holdout.problem.result(spec)
        unit = "node" if labels == "nodes" else "edge"
        settings = {"methods": [*specs], "metrics": self.metrics, "seed": seed, "unit": unit}
        settings["members"] = self.members(dataset)
        subject = f"{unit} labels of {holdout.job.subject}"
        cost = Cost.for_size(dataset.stats)
        return Job("evaluate", "evaluate_labels", "labels", subject, settings, inputs, cost=cost)

    def _refuse_blind_tuning(self, dataset: Dataset) -> None:
        for name, spec in self.specs(dataset).items():
            if "valid" not in self.split(dataset).parts and any(p.is_tuned for p in spec.walk()):
                raise InputError(
                    f"{self.where}.split: {name} is tuned on validation labels, but there are "
                    "none. Give the split a `valid` part, or remove `tune`."
                )


class EdgeLabels(Nodes):
    role = EdgeClassifier
    splits = EDGE_SPLITS
    own_keys = ("labels",)
    default_metrics = ("micro_f1", "macro_f1")

    def obstacle(self, stats: GraphStats) -> str | None:
        if self.labels(stats) == "ends":
            return super().obstacle(stats)
        if stats.edge_classes < 2:
            return "has under 2 classes of edges (the key `edge_label` names their column)"
        return None

    def protocol(self, dataset: Dataset) -> str:
        origin = "their ends' labels" if self.labels(dataset.stats) == "ends" else "a column"
        return f"Edge classification, labelled by {origin}; {self.split(dataset).describe()}"

    def labels(self, stats: GraphStats) -> str:
        return self.config.labels or ("column" if stats.edge_classes else "ends")

    def split(self, dataset: Dataset) -> NodeSplit:
        return self.parse_split("fraction")
