"""A fitted model that ranks nodes."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from graphchorus.common.errors import InputError
from graphchorus.graph.labels import KnownLabels
from graphchorus.tasks.base.model import Questions
from graphchorus.tasks.node_ranking.splits import known_members
from graphchorus.tasks.nodes.model import NodeModel

if TYPE_CHECKING:
    import pandas as pd

    from graphchorus.tasks.node_ranking.tables import Ranking


class RankingModel(NodeModel):
    """Its `predict_nodes` is the table of `ranked_nodes.csv`. Without negatives it has one fit."""

    def predict_labels(self) -> pd.DataFrame:
        """For two classes, the table of `predicted_labels.csv`."""
        fitted = self.fitted_graph
        if self._positives_only or len(fitted.classes) != 2 or fitted.multi_label:
            raise InputError("predict_labels needs two classes. Use predict_nodes for the ranking.")
        return self._ranking.labels(self.answers()["threshold"][0])

    def class_scores(self) -> pd.DataFrame:
        """Every node's score for each sought class, indexed by id."""
        import pandas as pd

        from graphchorus.io.vector_tables import node_index

        sought, names = self._ranking.sought, self.fitted_graph.classes
        columns = [f"score_{names[k]}" for k in sought]
        return pd.DataFrame(self._ranking.scores[:, sought], node_index(self.graph), columns)

    def tables(self, questions: Questions) -> dict[str, pd.DataFrame]:
        self.refuse_pairs(questions)
        if questions.nodes:
            table = self._ranking.table(only=self.asked(questions))
        else:
            table = self._ranking.table(questions.top) if questions.top else self._table
        return {"ranked_nodes": table.groupby("class").head(questions.top or len(table))}

    def labels_of(self, fit: int) -> KnownLabels:
        if not self._positives_only:
            return super().labels_of(fit)
        assert self.graph.labels is not None
        return known_members(self.graph, self.graph.labels[:, : len(self.fitted_graph.classes)])

    @property
    def _positives_only(self) -> bool:
        return "curve" in self.answers()

    @cached_property
    def _ranking(self) -> Ranking:
        from graphchorus.tasks.node_ranking.tables import Ranking

        scores = self.current[0].arrays["scores"] if self._positives_only else self._probabilities
        sought, curve = self.fitted_graph.sought, self.answers().get("curve")
        return Ranking(self.graph, sought, scores, self.uses_features, curve)

    @cached_property
    def _table(self) -> pd.DataFrame:
        return self._ranking.table()
