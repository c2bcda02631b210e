"""Write an embedding under the user's own node ids."""

import pandas as pd

from graphchorus.data.graph import Graph
from graphchorus.files import atomic, load_arrays
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    graph = Graph.load(work.inputs["graph"].parent)
    vectors = load_arrays(work.inputs["embedding"])["vectors"]
    table = pd.DataFrame(vectors).add_prefix("z")
    table.insert(0, "id", graph.ids)
    table["no_evidence"] = (table.iloc[:, 1:] == 0).all(axis=1)
    with atomic(work.output) as partial:
        table.to_parquet(partial, index=False)
