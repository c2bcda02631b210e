"""A fitted model of links."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, cast

import numpy as np

from graphchorus.common.arrays import Ints
from graphchorus.common.errors import InputError
from graphchorus.methods.base import LinkScorer
from graphchorus.steps.given import given
from graphchorus.steps.step import Step
from graphchorus.steps.views import View
from graphchorus.tasks.base.config import PredictConfig
from graphchorus.tasks.base.model import Model

if TYPE_CHECKING:
    import pandas as pd

    from graphchorus.tasks.links.task import Links


class LinkModel(Model):
    task: Links

    def final_steps(self) -> list[Step]:
        learns = cast(LinkScorer, self.spec.method).learns()
        fitted = [self.spec] if learns else self.spec.inputs.values()
        return [self._view.fit(spec) for spec in fitted]

    def top_links(self, top: int = 100) -> pd.DataFrame:
        """The table of `predicted_links.csv`. The first call runs the backtests."""
        step, *_ = self.task.predictions(self.dataset, PredictConfig.parse({"top": top}))
        return cast("pd.DataFrame", self.value(step.table("predicted_links")).copy())

    def score_pairs(self, pairs: Iterable[tuple[str, str]] | pd.DataFrame) -> pd.DataFrame:
        """`source, target, score` for each pair of ids, in the order given; higher is likelier."""
        import pandas as pd

        rows = pairs.iloc[:, :2].to_numpy() if isinstance(pairs, pd.DataFrame) else list(pairs)
        if not len(rows) or any(isinstance(row, str) or len(row) != 2 for row in rows):
            raise InputError("pairs: give at least one pair, and two ids in each.")
        table = pd.DataFrame(rows, columns=["source", "target"]).astype(str)
        numbers = np.column_stack([self._numbers(table[end], end == "target") for end in table])
        if len(loops := table["source"][numbers[:, 0] == numbers[:, 1]]):
            raise InputError(f"pairs: {loops.iloc[0]!r} is paired with itself. Remove that pair.")
        scores = self._view.scores(self.spec, given(pairs=numbers))
        return table.assign(score=self.value(scores)["scores"])

    @cached_property
    def _view(self) -> View:
        return self.task.final_view(self.dataset)

    def _numbers(self, ids: Iterable[str], second_side: bool) -> Ints:
        sides, nodes = self.graph.sides, enumerate(self.graph.ids)
        known = {id_: k for k, id_ in nodes if sides is None or sides[k] == second_side}
        try:
            return np.array([known[id_] for id_ in ids], np.int64)
        except KeyError as error:
            side = "" if sides is None else f" among its {'targets' if second_side else 'sources'}"
            raise InputError(f"The graph has no node {error}{side}.") from None
