"""Write an embedding under the user's own node ids."""

from graphchorus.common.files import atomic, load_arrays
from graphchorus.graph.graph import Graph
from graphchorus.io.vector_tables import edge_table, node_table
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    graph, result = Graph.load(work.inputs["graph"].parent), load_arrays(work.inputs["embedding"])
    if work.settings["rows"] == "edges":
        table = edge_table(graph, result["edge_vectors"])
    else:
        table = node_table(graph, result["vectors"])
    with atomic(work.output) as partial:
        flagged = table.assign(no_evidence=(table == 0).all(axis=1))
        flagged.reset_index().to_parquet(partial, index=False)
