"""A fitted model: what a method learned from a whole graph, ready to answer questions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Embedder
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Loaded, Step

if TYPE_CHECKING:
    import pandas as pd

    from graphchorus.tasks.base.task import AnyTask


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Its arrays and JSON are the outputs of a study's final steps, wherever those are stored.

    An answer is one more step on top of them, so it has the bytes that the workflow would write.
    """

    task: AnyTask
    dataset: Dataset

    def fit(self) -> None:
        self.dataset.runner.run(*self.final_steps())

    def final_steps(self) -> list[Step]:
        """All the training that its answers need."""
        return [self._embedding.step]

    @cached_property
    def graph(self) -> Graph:
        return self.value(self.dataset.graph)

    @cached_property
    def method(self) -> str:
        """The name of the method that answers."""
        if len(self._contenders) == 1:
            return next(iter(self._contenders))
        return str(self.value(self.task.choice(self.dataset).choice)["winner"])

    @property
    def spec(self) -> MethodSpec:
        return self._contenders[self.method]

    def vectors(self) -> pd.DataFrame:
        """Every node's vector, indexed by id."""
        from graphchorus.io.vector_tables import node_table

        return node_table(self.graph, self.value(self._embedding)["vectors"])

    def edge_vectors(self) -> pd.DataFrame:
        """Every edge's vector, indexed by its ends' ids: its own, or else the mean of its ends'."""
        from graphchorus.io.vector_tables import edge_table

        result = self.value(self._embedding)
        if "edge_vectors" in result:
            return edge_table(self.graph, result["edge_vectors"])
        return edge_table(self.graph, result["vectors"][self.graph.edges].mean(axis=1))

    def value(self, artifact: Artifact[Loaded]) -> Loaded:
        return self.dataset.runner.value(artifact)

    def __repr__(self) -> str:
        return f"Model({self.task.config.task}, {self.method}, {self.graph})"

    @cached_property
    def _contenders(self) -> Mapping[str, MethodSpec]:
        return self.task.contenders(self.dataset)

    @cached_property
    def _embedding(self) -> Artifact[Arrays]:
        if not isinstance(self.spec.learner.method, Embedder):
            raise InputError(f"{self.method} cannot embed nodes. Fit an embedder such as node2vec.")
        return self.dataset.whole(self.task.seeds[0]).result(self.spec.learner)
