"""What the classification of nodes and that of edges share."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, ClassVar

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact
from graphchorus.steps.user_files import user_files
from graphchorus.steps.views import View
from graphchorus.tasks.base.task import Task
from graphchorus.tasks.nodes.censoring import CensorGraph
from graphchorus.tasks.nodes.choice import ChooseByMetric
from graphchorus.tasks.nodes.evaluate import EvaluateLabels
from graphchorus.tasks.nodes.folds import FOLDS, FoldOfNodes
from graphchorus.tasks.nodes.holdout import Labelling, SplitLabels
from graphchorus.tasks.nodes.splits import NodeSplit, TimeNodes


class Classification(Task[NodeSplit]):
    known_metrics: ClassVar[Collection[str]] = (
        *("accuracy", "micro_f1", "macro_f1", "auc"),
        *("micro_f1_given_counts", "macro_f1_given_counts", "corrected", "net_corrected"),
    )

    def obstacle(self, stats: GraphStats) -> str | None:
        if stats.valued_nodes:
            return (
                "has numbers as labels, not classes (`label_kind: classes` makes classes of them)"
            )
        if not stats.classes:
            return "has no labels (the keys `nodes` and `label` bring them)"
        if stats.classes < 2 or stats.labelled_nodes < stats.classes + 3:
            return (
                f"has {stats.labelled_nodes} labelled nodes in {stats.classes} classes, but needs "
                "2 classes and 3 more labelled nodes than classes"
            )
        return None

    def labelling(self, stats: GraphStats) -> Labelling:
        return "nodes"

    def class_names(self, dataset: Dataset) -> str:
        return "edge_classes" if self.labelling(dataset.stats) == "column" else "classes"

    def split(self, dataset: Dataset) -> NodeSplit:
        return self.parse_split("fraction")

    def as_learned(self, stats: GraphStats, split: NodeSplit) -> GraphStats:
        """With the labels that methods get under this split."""
        return replace(stats, training_share=split.training_share(stats))

    def splitter(self, split: NodeSplit) -> type[SplitLabels]:
        return SplitLabels

    def evaluator(self, dataset: Dataset, **fields: Any) -> EvaluateLabels:
        return EvaluateLabels(graph=dataset.structure, **fields)

    def cost_of_labels(self, dataset: Dataset) -> Cost:
        """Of splitting them, and of measuring the scores of some."""
        return Cost.for_size(dataset.stats)

    def _folds(self, dataset: Dataset) -> list[tuple[SplitLabels, View]]:
        return [self.holdout(dataset, FoldOfNodes(fold=k), self.seeds[0]) for k in range(FOLDS)]

    def holdout(self, dataset: Dataset, split: NodeSplit, seed: int) -> tuple[SplitLabels, View]:
        step = self.splitter(split)(
            name=dataset.step.name,
            subject=f"{dataset.name}, seed {seed}",
            graph=dataset.graph,
            split=split,
            seed=seed,
            labelling=self.labelling(dataset.stats),
            files=user_files(dict(split), f"{self.where}.split"),
            cost=self.cost_of_labels(dataset),
        )
        stats, visible = self.as_learned(dataset.stats, split), dataset.structure
        if stats.label_times and step.labelling == "nodes":
            visible = CensorGraph(
                name=dataset.step.name,
                subject=f"{dataset.name}, as it was when labelled",
                graph=dataset.graph,
                split=split if isinstance(split, TimeNodes) else None,
                cost=Cost.for_size(dataset.stats),
            ).labelled
        return step, View(step.subject, stats, seed, visible, step.known, shards=dataset.shards)

    def present_scores(self, view: View, spec: MethodSpec) -> Artifact[Arrays]:
        """With label times, the fit is carried to the graph that a user would ask about."""
        if not isinstance(censored := view.graph.step, CensorGraph):
            return view.result(spec)
        present = replace(view, graph=censored.present, subject=f"{view.subject}, brought forward")
        return present.carried(spec, view)

    def plan_evaluation(self, dataset: Dataset, seed: int) -> EvaluateLabels:
        self._refuse_blind_tuning(dataset)
        split, view = self.holdout(dataset, self.split(dataset), seed)
        specs, unit = self.measured(dataset), "node" if split.labelling == "nodes" else "edge"
        if split.split.inductive:
            newer = replace(view, graph=split.newer, subject=f"{view.subject}, with its test nodes")
            view = replace(view, graph=split.training_graph, labels=split.training_labels)
            scores = {name: newer.carried(spec, view) for name, spec in specs.items()}
        elif isinstance(split.split, TimeNodes):
            scores = {name: self.present_scores(view, spec) for name, spec in specs.items()}
        else:
            scores = {name: view.result(spec) for name, spec in specs.items()}
        return self.evaluator(
            dataset,
            name="labels",
            subject=f"{unit} labels of {split.subject}",
            methods=list(specs),
            metrics=self.metrics,
            notes={"whole": view.notes(specs)},
            known=split.known,
            truth=split.truth,
            scores=scores,
            members=self.members(dataset),
            seed=seed,
            unit=unit,
            cost=split.cost,
        )

    def choice(self, dataset: Dataset) -> ChooseByMetric:
        members = self.in_the_running(dataset, "valid" in self.split(dataset).parts)
        seeds = self.seeds if len(members) > 1 else ()
        return ChooseByMetric(
            name="labels",
            subject=f"labels of {dataset.name}",
            members=members,
            criterion=self.metrics[0],
            evaluations=[self.evaluation(dataset, seed).measured for seed in seeds],
            cost=self.cost_of_labels(dataset)._replace(seconds=0.1),
        )

    def _refuse_blind_tuning(self, dataset: Dataset) -> None:
        for name, spec in self.specs(dataset).items():
            if not self.split(dataset).shows_valid and any(p.is_tuned for p in spec.walk()):
                raise InputError(
                    f"{self.where}.split: {name} is tuned on validation labels, but there are "
                    "none. Give the split a `valid` part, or remove `tune`."
                )
