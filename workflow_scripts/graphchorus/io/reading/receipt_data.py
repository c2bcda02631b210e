"""The parts of a receipt, as plain data."""

from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components

from graphchorus.common.arrays import Ints
from graphchorus.graph.graph import Graph
from graphchorus.io.reading.table import Table

_EXAMPLES = 5


def account(
    table: Table, roles: dict[str, int], features: dict[int, str], left_out: dict[int, str]
) -> dict[str, Any]:
    unused = [k for k in table.positions if k not in roles.values() and k not in features]
    return {
        "file": table.path.name,
        "layout": table.layout,
        "headings": bool(table.headings),
        "rows": len(table),
        "skipped": {kind: count for kind, count in table.skipped.items() if count > 0},
        "columns": {role: table.title(k) for role, k in roles.items()},
        "features": {table.title(k): reading for k, reading in features.items()},
        "ignored": {table.title(k): left_out.get(k, "") for k in unused},
    }


def survey(graph: Graph) -> dict[str, Any]:
    _, component = connected_components(graph.one_way(), directed=False)
    sizes = np.bincount(component)
    return {
        "nodes": graph.n_nodes,
        "edges": len(graph.edges),
        "directed": graph.directed,
        "sides": None if graph.sides is None else np.bincount(graph.sides).tolist(),
        "components": len(sizes),
        "largest_component": int(sizes.max()),
        "isolated": int((sizes == 1).sum()),
    }


def sample(graph: Graph, nodes: Ints) -> dict[str, Any]:
    return {"count": len(nodes), "examples": [graph.ids[node] for node in nodes[:_EXAMPLES]]}
