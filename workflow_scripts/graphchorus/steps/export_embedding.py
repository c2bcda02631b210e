"""Writing an embedding under the user's own node ids."""

from functools import partial
from typing import Any

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step


class ExportEmbedding(Step):
    rule = "export_embedding"
    table = Output[Any]("embedding.parquet")

    graph: Artifact[Graph]
    embedding: Artifact[Arrays]
    of_edges: bool

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.io.vector_tables import edge_index, node_index, write_vectors

        graph, result = inputs.load(self.graph), inputs.load(self.embedding)
        if self.of_edges:
            index, vectors = edge_index(graph), result["edge_vectors"]
        else:
            index, vectors = node_index(graph), result["vectors"]
        return {self.table: partial(write_vectors, index, vectors)}
