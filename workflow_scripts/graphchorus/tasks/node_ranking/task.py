"""Ranking nodes: find the further members of a rare class, or of each of many."""

from typing import Any, ClassVar

from graphchorus.common.errors import InputError
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import reads_features
from graphchorus.methods.costs import Cost
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Chosen
from graphchorus.steps.views import View
from graphchorus.tasks.base.config import Effort, PredictConfig
from graphchorus.tasks.base.effort import DefaultMethods
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.node_ranking.evaluate import EvaluateRanking
from graphchorus.tasks.node_ranking.model import RankingModel
from graphchorus.tasks.node_ranking.predict import LabelByThreshold, RankNodes, RankUnknownNodes
from graphchorus.tasks.node_ranking.splits import (
    AllMembers,
    HiddenMembers,
    LaterMembers,
    MemberSplit,
    SplitMembers,
)
from graphchorus.tasks.nodes.folds import FOLDS
from graphchorus.tasks.nodes.holdout import SplitLabels
from graphchorus.tasks.nodes.predict import PredictFromFolds
from graphchorus.tasks.nodes.splits import NodeSplit, TimeNodes
from graphchorus.tasks.nodes.task import Nodes

CONTROLS = ("degree", "random_walk", "features_only")
MANY_CLASSES = 100
"""So many have hits enough in one backtest."""


class NodeRanking(Nodes):
    splits: ClassVar = {**Nodes.splits, "members": HiddenMembers}
    known_metrics = ("ap", "precision@K", "recall@K", "auc")
    default_metrics = ("ap", "precision@20", "recall@100", "auc")
    methods = DefaultMethods(
        (*CONTROLS, "association", "boosted_nodes", "sgc", "spectral"),
        ("residual_sage",),
        essential=("association", "fastrp"),
    )
    model = RankingModel
    question = "Ranking nodes"
    predictor = RankNodes

    @classmethod
    def suits(cls, stats: GraphStats) -> bool:
        return bool(stats.sought_nodes)

    @classmethod
    def default_methods(cls, effort: Effort, stats: GraphStats) -> list[str]:
        if _has_negatives(stats):
            return super().default_methods(effort, stats)
        # The others take every unknown node for a negative, and need validation labels.
        return [*CONTROLS[: 3 if stats.classes == 1 else 2], "association"]

    def obstacle(self, stats: GraphStats) -> str | None:
        if not stats.classes:
            return super().obstacle(stats)
        if (members := stats.sought_nodes or stats.labelled_nodes) < FOLDS:
            return f"has {members} known members to seek more of, but a backtest needs {FOLDS}"
        return None

    def usual_metrics(self) -> tuple[str, ...]:
        return self.default_metrics

    def class_names(self, dataset: Dataset) -> str:
        return ""

    def split(self, dataset: Dataset) -> NodeSplit:
        named = "kind" in (self.config.split or ())
        if not (_has_negatives(dataset.stats) or named or self.splits_by_time(dataset)):
            return self.parse_split("members")
        split = super().split(dataset)
        if not _has_negatives(dataset.stats) and isinstance(split, TimeNodes):
            return LaterMembers(valid=split.valid, test=split.test)
        if dataset.stats.classes == 1 and not isinstance(split, HiddenMembers):
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} has one class and no negatives. "
                "Choose the kind members."
            )
        if _has_negatives(dataset.stats) and isinstance(split, HiddenMembers):
            raise InputError(
                f"{self.where}.split: in {dataset.name!r} a node has one class, so a hidden member "
                "would show by having none. Choose another kind, or leave the other labels blank."
            )
        return split

    def splitter(self, split: NodeSplit) -> type[SplitLabels]:
        return SplitMembers if isinstance(split, MemberSplit) else SplitLabels

    def evaluator(self, dataset: Dataset, **fields: Any) -> EvaluateRanking:
        cells = dataset.stats.nodes * dataset.stats.classes
        fields["cost"] = fields["cost"].plus(cells / 30_000, cells * len(fields["methods"]) / 2e6)
        return EvaluateRanking(graph=dataset.graph, **fields)

    def cost_of_answers(self, dataset: Dataset) -> Cost:
        stats = dataset.stats
        evidence = stats.edges / 40_000 + stats.feature_entries / 20_000
        return super().cost_of_answers(dataset).plus(evidence, evidence / 150)

    def predictions(self, dataset: Dataset, config: PredictConfig) -> list[Prediction]:
        ranking, stats = self._prediction(dataset), dataset.stats
        if self._hides_members(dataset) or stats.classes != 2 or stats.multi_label:
            return [ranking]
        labels = LabelByThreshold(
            name=ranking.name,
            subject=ranking.subject,
            graph=dataset.graph,
            answers=ranking.answers,
            choice=ranking.scores.choice,
            uses_features=ranking.uses_features,
            cost=ranking.cost,
        )
        return [ranking, labels]

    def saving(self, dataset: Dataset) -> SaveModel:
        if not self._hides_members(dataset):
            return super().saving(dataset)
        view, answers = self._all_members(dataset), self._prediction(dataset).answers
        return self.plan_model(dataset, lambda spec: [view.parts_of(spec)], answers)

    def _hides_members(self, dataset: Dataset) -> bool:
        return isinstance(self.split(dataset), MemberSplit)

    def _all_members(self, dataset: Dataset) -> View:
        return self.holdout(dataset, AllMembers(), self.seeds[0])[1]

    def _prediction(self, dataset: Dataset) -> PredictFromFolds:
        if not self._hides_members(dataset):
            return super()._prediction(dataset)
        stats, specs, split = dataset.stats, self.contenders(dataset), HiddenMembers(valid=False)
        count = 1 if stats.classes >= MANY_CLASSES and not stats.sought_nodes else FOLDS
        folds = [self.holdout(dataset, split, FOLDS * self.seeds[0] + k) for k in range(count)]
        final = self._all_members(dataset)
        scores = {
            name: [*(view.result(spec) for _, view in folds), self.present_scores(final, spec)]
            for name, spec in specs.items()
        }
        cells = stats.nodes * stats.classes
        return RankUnknownNodes(
            name=dataset.step.name,
            subject=dataset.name,
            graph=dataset.graph,
            known=[step.known for step, _ in folds],
            truths=[step.truth for step, _ in folds],
            scores=Chosen(self.choice(dataset).choice, scores),
            uses_features={name: reads_features(spec.uses) for name, spec in specs.items()},
            cost=self.cost_of_answers(dataset).plus(cells / 30_000, cells / 2e6),
        )


def _has_negatives(stats: GraphStats) -> bool:
    """Where a node can be in several lists, being in one does not rule out another."""
    return stats.classes != 1 and not stats.multi_label
