"""Writing an embedding under the user's own node ids."""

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
        from graphchorus.io.vector_tables import edge_table, node_table

        graph, result = inputs.load(self.graph), inputs.load(self.embedding)
        if self.of_edges:
            table = edge_table(graph, result["edge_vectors"])
        else:
            table = node_table(graph, result["vectors"])
        return {self.table: table.assign(no_evidence=(table == 0).all(axis=1)).reset_index()}
