"""Edge classification, by a column of the edges or by their ends' labels."""

from typing import Any, ClassVar, Self

from graphchorus.common.errors import InputError
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import EdgeClassifier
from graphchorus.methods.variants import Variants
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Chosen
from graphchorus.tasks.base.config import Effort, ExperimentConfig, PredictConfig
from graphchorus.tasks.base.effort import DefaultMethods
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.base.task import cost_of_tables
from graphchorus.tasks.edge_labels.model import EdgeModel
from graphchorus.tasks.edge_labels.predict import LabelListedPairs, PredictEdgeLabels
from graphchorus.tasks.links.read_list import plan_list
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

    model: ClassVar[type[Model]] = EdgeModel
    by_default = True

    @classmethod
    def suits(cls, stats: GraphStats) -> bool:
        return stats.edge_classes > 1

    @classmethod
    def default_methods(cls, effort: Effort, stats: GraphStats) -> list[str]:
        return [*["boosted_edges"] * bool(stats.edge_classes), *cls.methods.at(effort)]

    @classmethod
    def for_fitting(
        cls, config: ExperimentConfig, effort: Effort, variants: Variants, dataset: Dataset
    ) -> Self:
        """No chorus classifies edges, so the default method of `fit` stands for the trees."""
        if config.methods == ("chorus",) and "chorus" not in variants.settings:
            config = config.model_copy(update={"methods": ("boosted_edges",)})
        return super().for_fitting(config, effort, variants, dataset)

    def obstacle(self, stats: GraphStats) -> str | None:
        if self.labelling(stats) == "ends" and (stats.classes or self.config.labels):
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

    def predictions(self, dataset: Dataset, config: PredictConfig) -> list[Prediction]:
        steps: list[Prediction] = [self._prediction(dataset)]
        if pairs := plan_list(dataset, "pairs"):
            model: dict[str, Any] = self.saving(dataset).arguments | {"cost": steps[0].cost}
            steps.append(
                LabelListedPairs(name=steps[0].name, subject=dataset.name, pairs=pairs, **model)
            )
        return steps

    def saving(self, dataset: Dataset) -> SaveModel:
        views, answers = (
            [view for _, view in self._folds(dataset)],
            self._prediction(dataset).answers,
        )
        return self.plan_model(dataset, lambda spec: [v.parts_of(spec) for v in views], answers)

    def _prediction(self, dataset: Dataset) -> PredictEdgeLabels:
        specs, folds = self.contenders(dataset), self._folds(dataset)
        scores = {m: [view.result(spec) for _, view in folds] for m, spec in specs.items()}
        return PredictEdgeLabels(
            name=dataset.step.name,
            subject=f"edges of {dataset.name}",
            graph=dataset.graph,
            by_ends=self.labelling(dataset.stats) == "ends",
            truths=[split.truth for split, _ in folds],
            scores=Chosen(self.choice(dataset).choice, scores),
            cost=cost_of_tables(dataset),
        )
