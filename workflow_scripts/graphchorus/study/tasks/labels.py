"""Planning the classification of nodes or of edges: split the labels, classify, evaluate."""

from typing import ClassVar

from graphchorus.data.facts import Facts
from graphchorus.data.splits.kinds import EDGE_SPLITS, NODE_SPLITS
from graphchorus.data.splits.nodes import NodeSplit, PublicNodes
from graphchorus.errors import InputError
from graphchorus.evaluation.names import LABEL_METRICS
from graphchorus.methods.base import Classifier, EdgeClassifier, Step
from graphchorus.methods.costs import Cost
from graphchorus.study.datasets import Dataset
from graphchorus.study.holdouts import LabelHoldout
from graphchorus.study.jobs import Job
from graphchorus.study.tasks.base import Experiment


class NodeExperiment(Experiment[NodeSplit]):
    role: ClassVar[type[Step]] = Classifier
    splits = NODE_SPLITS
    known_metrics = LABEL_METRICS
    default_metrics = ("accuracy", "macro_f1")

    def obstacle(self, facts: Facts) -> str | None:
        if not facts.classes:
            return "has no labels (the keys `nodes` and `label` bring them)"
        if facts.classes < 2 or facts.labelled_nodes < facts.classes + 3:
            return (
                f"has {facts.labelled_nodes} labelled nodes in {facts.classes} classes, but needs "
                "2 classes and 3 more labelled nodes than classes"
            )
        return None

    def protocol(self, dataset: Dataset) -> str:
        return f"Node classification; {self.split(dataset).describe()}"

    def usual_metrics(self) -> tuple[str, ...]:
        # With several labels a node, accuracy asks for the exact set, and is mostly noise.
        several = any(dataset.facts.multi_label for dataset in self.datasets)
        return ("micro_f1", "macro_f1") if several else self.default_metrics

    def labels(self, facts: Facts) -> str:
        return "nodes"

    def split(self, dataset: Dataset) -> NodeSplit:
        if self.config.split is None and dataset.facts.public_splits:
            return PublicNodes()
        split = self.parse_split("fraction")
        if isinstance(split, PublicNodes) and not dataset.facts.public_splits:
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} has no public split. "
                "Choose the kind per_class, fraction or files."
            )
        return split

    def plan_evaluation(self, dataset: Dataset, seed: int) -> Job:
        recipes, labels = self.measured(dataset), self.labels(dataset.facts)
        self._refuse_blind_tuning(dataset)
        holdout = LabelHoldout(dataset, self.split(dataset), seed, f"{self.where}.split", labels)
        inputs = {"known": holdout.job / "known.npz", "truth": holdout.job / "truth.npz"}
        inputs["network"] = holdout.problem.network
        inputs |= holdout.problem.notes(recipes, "whole")
        for method, recipe in recipes.items():
            inputs[f"scores/{method}"] = holdout.problem.result(recipe)
        unit = "node" if labels == "nodes" else "edge"
        settings = {"methods": [*recipes], "metrics": self.metrics, "seed": seed, "unit": unit}
        settings["members"] = self.members(dataset)
        subject = f"{unit} labels of {holdout.job.subject}"
        cost = Cost.for_size(dataset.facts)
        return Job("evaluate", "evaluate_labels", "labels", subject, settings, inputs, cost=cost)

    def _refuse_blind_tuning(self, dataset: Dataset) -> None:
        for name, recipe in self.recipes(dataset).items():
            if "valid" not in self.split(dataset).parts and any(p.is_tuned for p in recipe.walk()):
                raise InputError(
                    f"{self.where}.split: {name} is tuned on validation labels, but there are "
                    "none. Give the split a `valid` part, or remove `tune`."
                )


class EdgeExperiment(NodeExperiment):
    role = EdgeClassifier
    splits = EDGE_SPLITS
    own_keys = ("labels",)
    default_metrics = ("micro_f1", "macro_f1")

    def obstacle(self, facts: Facts) -> str | None:
        if self.labels(facts) == "ends":
            return super().obstacle(facts)
        if facts.edge_classes < 2:
            return "has under 2 classes of edges (the key `edge_label` names their column)"
        return None

    def protocol(self, dataset: Dataset) -> str:
        origin = "their ends' labels" if self.labels(dataset.facts) == "ends" else "a column"
        return f"Edge classification, labelled by {origin}; {self.split(dataset).describe()}"

    def labels(self, facts: Facts) -> str:
        return self.config.labels or ("column" if facts.edge_classes else "ends")

    def split(self, dataset: Dataset) -> NodeSplit:
        return self.parse_split("fraction")
