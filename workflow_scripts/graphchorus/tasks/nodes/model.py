"""A fitted model of node labels."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, cast

from graphchorus.steps.step import Step
from graphchorus.tasks.base.config import PredictConfig
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.nodes.predict import PredictLabels

if TYPE_CHECKING:
    import pandas as pd


class NodeModel(Model):
    def final_steps(self) -> list[Step]:
        return [self._prediction]

    def predict_nodes(self) -> pd.DataFrame:
        """The table of `predicted_labels.csv`."""
        return cast("pd.DataFrame", self.value(self._prediction.table("predicted_labels")).copy())

    def class_scores(self) -> pd.DataFrame:
        """Every node's `label`, then its calibrated probability of each class, indexed by id."""
        import pandas as pd

        from graphchorus.io.vector_tables import node_index

        probabilities = self.value(self._prediction.probabilities)["probabilities"]
        table = pd.DataFrame(probabilities, node_index(self.graph), self.graph.classes)
        table = table.add_prefix("score_")
        table.insert(0, "label", self.predict_nodes()["label"].to_numpy())
        return table

    @cached_property
    def _prediction(self) -> PredictLabels:
        return cast(PredictLabels, self.task.predictions(self.dataset, PredictConfig())[0])
