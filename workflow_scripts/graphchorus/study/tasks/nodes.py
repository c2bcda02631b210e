"""Planning node classification: split the labels, classify, evaluate."""

from graphchorus.data.facts import Facts
from graphchorus.data.splits.kinds import NODE_SPLITS
from graphchorus.data.splits.nodes import NodeSplit, PublicNodes
from graphchorus.errors import InputError
from graphchorus.evaluation.names import LABEL_METRICS
from graphchorus.methods.base import Classifier, Cost
from graphchorus.study.config import parse_kind
from graphchorus.study.datasets import Dataset
from graphchorus.study.jobs import Job, detach_files
from graphchorus.study.steps import RESULT, Problem
from graphchorus.study.tasks.base import Experiment


class NodeExperiment(Experiment):
    role = Classifier
    known_metrics = LABEL_METRICS
    default_metrics = ("accuracy", "macro_f1")

    @staticmethod
    def obstacle(facts: Facts) -> str | None:
        if not facts.classes:
            return "has no labels. Give it `nodes` and `label`"
        if facts.classes < 2 or facts.labelled_nodes < facts.classes + 3:
            return (
                f"has {facts.labelled_nodes} labelled nodes in {facts.classes} classes. "
                "It needs 2 classes, and 3 more labelled nodes than classes"
            )
        return None

    def split(self, dataset: Dataset) -> NodeSplit:
        if self.config.split is None and dataset.facts.public_splits:
            return PublicNodes()
        split = parse_kind(NODE_SPLITS, self.config.split or {}, f"{self.where}.split")
        if isinstance(split, PublicNodes) and not dataset.facts.public_splits:
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} has no public split. "
                "Choose the kind per_class, fraction or files."
            )
        return split

    def protocol(self, dataset: Dataset) -> str:
        return f"Node classification; {self.split(dataset).describe()}"

    def evaluation(self, dataset: Dataset, seed: int) -> Job:
        subject = f"{dataset.name}, seed {seed}"
        settings, files = detach_files(self.split(dataset), f"{self.where}.split")
        split = Job(
            "split_nodes",
            "split_nodes",
            dataset.job.name,
            subject,
            {"split": settings, "seed": seed},
            dataset.graph,
            files,
            cost=Cost.for_size(dataset.facts),
        )
        network = dataset.job / "network.npz"
        problem = Problem(subject, dataset.facts, seed, network, split / "known.npz")
        inputs = {"known": split / "known.npz", "truth": split / "truth.npz"}
        for method, recipe in self.recipes.items():
            inputs[f"scores/{method}"] = problem.fit(recipe) / RESULT
        settings = {"methods": [*self.recipes], "metrics": self.metrics, "seed": seed}
        return Job("evaluate", "evaluate_labels", "nodes", f"nodes of {subject}", settings, inputs)
