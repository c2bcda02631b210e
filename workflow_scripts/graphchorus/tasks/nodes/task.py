"""Node classification: split the labels, classify, evaluate, and label every node."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from graphchorus.common.errors import InputError
from graphchorus.common.units import duration
from graphchorus.graph.features import NARROW
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Method, reads_features
from graphchorus.methods.classifiers._costs import of_tables
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.registry import CORE_MEMBERS, MethodSpec
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Chosen
from graphchorus.tasks.base.config import Effort, PredictConfig
from graphchorus.tasks.base.effort import DefaultMethods, cost_of_a_fit, excess
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.nodes.classification import Classification
from graphchorus.tasks.nodes.folds import FOLDS
from graphchorus.tasks.nodes.model import NodeModel
from graphchorus.tasks.nodes.predict import PredictFromFolds, PredictLabels
from graphchorus.tasks.nodes.splits import (
    FractionNodes,
    ListedNodes,
    NodeSplit,
    PerClassNodes,
    PublicNodes,
    TimeNodes,
)

SECONDS_FOR_AN_EXTRA = 90
"""What `thorough` adds seldom helps a chorus of the others, so it runs only where it is cheap."""
MANY_LABELS = 100
SLOW_WHEN_LARGE = ("sgc", "spectral")
"""On a large graph `quick` does without these, and any other effort only has them if they fit."""


class Nodes(Classification):
    role: ClassVar[type[Method]] = Classifier
    label_kind = "classes"
    splits: ClassVar[Mapping[str, type[Any]]] = {
        "fraction": FractionNodes,
        "per_class": PerClassNodes,
        "public": PublicNodes,
        "files": ListedNodes,
        "time": TimeNodes,
    }
    default_metrics: ClassVar[tuple[str, ...]] = ("accuracy", "macro_f1")
    methods = DefaultMethods(
        ("majority", "features_only", *CORE_MEMBERS[Classifier]),
        ("gcn", "grand", "residual_sage"),
        ("appnp", "cca_ssg", "node2vec"),
        essential=(*CORE_MEMBERS[Classifier], "fastrp"),
    )
    model: ClassVar[type[Model]] = NodeModel
    by_default = True
    question = "Node classification"
    predictor: ClassVar[type[PredictFromFolds]] = PredictLabels

    @classmethod
    def suits(cls, stats: GraphStats) -> bool:
        too_few_to_rank = stats.sought_nodes < FOLDS and stats.classes != 1
        return too_few_to_rank and not stats.valued_nodes

    @classmethod
    def default_methods(cls, effort: Effort, stats: GraphStats) -> list[str]:
        return [*cls.methods.at(effort), *["fastrp"] * is_large(stats), "chorus"]

    @classmethod
    def objection(
        cls, name: str, spec: MethodSpec, effort: Effort, stats: GraphStats
    ) -> str | None:
        many = stats.training_labels >= MANY_LABELS * stats.classes
        if name == "residual_sage" and not many:
            return f"needs {MANY_LABELS} training labels a class"
        if name == "grand" and many and stats.features >= NARROW:
            return f"is slow, and adds little from {MANY_LABELS} training labels a class"
        if name in ("grand", "cca_ssg") and stats.features < NARROW:
            return f"is made for rich node features, and this graph has under {NARROW}"
        seconds = (cost := cost_of_a_fit(spec, stats)).seconds
        if name in SLOW_WHEN_LARGE and is_large(stats):
            slow = f"would take about {duration(seconds)} a fit, and `effort: quick` leaves it out"
            return f"{slow} on a large graph" if effort == "quick" else excess(cost, effort)
        if name in cls.methods.thorough and seconds > SECONDS_FOR_AN_EXTRA:
            return (
                f"would take about {duration(seconds)} a fit, and seldom adds to the other methods"
            )
        return super().objection(name, spec, effort, stats)

    def training_stats(self, dataset: Dataset) -> GraphStats:
        return self.as_learned(dataset.stats, self.split(dataset))

    def protocol(self, dataset: Dataset) -> str:
        split = self.split(dataset)
        hidden = "; the test nodes and their edges hidden from training" * split.inductive
        return f"{self.question}; {split.description()}{hidden}"

    def usual_metrics(self) -> tuple[str, ...]:
        # With several labels a node, accuracy asks for the exact set, and is mostly noise.
        several = any(dataset.stats.multi_label for dataset in self.datasets)
        return ("micro_f1", "macro_f1") if several else self.default_metrics

    def split(self, dataset: Dataset) -> NodeSplit:
        if dataset.stats.public_splits and set(self.config.split or ()) <= {"inductive"}:
            return self.parse_split("public")
        split = self.parse_split("time" if self.splits_by_time(dataset) else "fraction")
        if isinstance(split, TimeNodes) and not dataset.stats.label_times:
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} does not say when its labels "
                "were given. Name that column in its key `label_time`, or choose the kind fraction."
            )
        if isinstance(split, PublicNodes) and not dataset.stats.public_splits:
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} has no public split. "
                "Choose the kind per_class, fraction or files."
            )
        return split

    def splits_by_time(self, dataset: Dataset) -> bool:
        """Whether that is the default, and the split's keys do not call for another kind."""
        fits = set(self.config.split or ()) <= {"valid", "test"}
        return fits and dataset.stats.label_times >= FOLDS

    def cost_of_labels(self, dataset: Dataset) -> Cost:
        if self.split(dataset).inductive or (stats := dataset.stats).label_times:
            return super().cost_of_labels(dataset)
        return of_tables(stats, 6, 20).plus(stats.nodes / 5000)

    def cost_of_answers(self, dataset: Dataset) -> Cost:
        """Of calibrating the folds' scores and writing a row for every node."""
        stats = dataset.stats
        return of_tables(stats, 22, 250).plus(stats.nodes / 2500, stats.nodes / 3e5)

    def predictions(self, dataset: Dataset, config: PredictConfig) -> list[Prediction]:
        return [self._prediction(dataset)]

    def saving(self, dataset: Dataset) -> SaveModel:
        views = [view for _, view in self._folds(dataset)]
        answers = self._prediction(dataset).answers
        stats = dataset.stats
        trim = _without_members_scores if is_large(stats) else dict
        step = self.plan_model(dataset, lambda s: [trim(v.parts_of(s)) for v in views], answers)
        if not is_large(stats):
            return step
        mem_mb = table_mb(stats.nodes, 200) + stats.edges / 40_000 + stats.feature_entries / 120_000
        return replace(step, cost=of_tables(stats, 8, 60).plus(mem_mb, mem_mb / 300))

    def _prediction(self, dataset: Dataset) -> PredictFromFolds:
        specs, folds = self.contenders(dataset), self._folds(dataset)
        scores = {m: [view.result(spec) for _, view in folds] for m, spec in specs.items()}
        for name, spec in specs.items() if dataset.stats.label_times else ():
            scores[name] += [self.present_scores(view, spec) for _, view in folds]
        return self.predictor(
            name=dataset.step.name,
            subject=dataset.name,
            graph=dataset.graph,
            known=[split.known for split, _ in folds],
            truths=[split.truth for split, _ in folds],
            scores=Chosen(self.choice(dataset).choice, scores),
            uses_features={name: reads_features(spec.uses) for name, spec in specs.items()},
            cost=self.cost_of_answers(dataset),
        )


def _without_members_scores(parts: dict[str, Any]) -> dict[str, Any]:
    """They would be most of a large graph's model, which works them out again on a newer one."""
    inputs = {
        name: own | {"omitted": ("scores",)} if getattr(own["method"], "rescores", False) else own
        for name, own in parts["inputs"].items()
    }
    return parts | {"inputs": inputs}
