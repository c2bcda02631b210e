"""The link task's pairs, put to methods that saw them: how much of the graph do they keep?"""

from graphchorus.graph.stats import GraphStats
from graphchorus.steps.datasets import Dataset
from graphchorus.tasks.base.config import Effort, PredictConfig
from graphchorus.tasks.base.effort import DefaultMethods
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.links.comparison import LISTS
from graphchorus.tasks.links.evaluate import PAIRS_OF
from graphchorus.tasks.links.task import Links


class Reconstruction(Links):
    known_metrics = tuple(name for name, kind in PAIRS_OF.items() if kind not in LISTS)
    default_metrics = ("auc", "ap")
    methods = DefaultMethods(("deepwalk",), ("line", "dpbcne"), ("gcn_stack",), ("deepwalk",))
    by_default = False
    on_seen_edges = True

    @classmethod
    def default_methods(cls, effort: Effort, stats: GraphStats) -> list[str]:
        return cls.methods.at(effort)

    def protocol(self, dataset: Dataset) -> str:
        return "Reconstruction, measured on edges that the methods saw: this is not prediction"

    def metrics_on(self, dataset: Dataset) -> tuple[str, ...]:
        return self.metrics

    def default_split(self, dataset: Dataset) -> str:
        return "random"

    def predictions(self, dataset: Dataset, config: PredictConfig) -> list[Prediction]:
        return []
