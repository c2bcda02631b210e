"""The parts of a receipt, as plain data."""

from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components

from graphchorus.arrays import Ints
from graphchorus.data.graph import Graph
from graphchorus.data.network import Network
from graphchorus.data.reading.table import Table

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


def survey(network: Network) -> dict[str, Any]:
    _, component = connected_components(network.one_way(), directed=False)
    sizes = np.bincount(component)
    return {
        "nodes": network.n_nodes,
        "edges": len(network.edges),
        "directed": network.directed,
        "sides": None if network.sides is None else np.bincount(network.sides).tolist(),
        "components": len(sizes),
        "largest_component": int(sizes.max()),
        "isolated": int((sizes == 1).sum()),
    }


def sample(graph: Graph, nodes: Ints) -> dict[str, Any]:
    return {"count": len(nodes), "examples": [graph.ids[node] for node in nodes[:_EXAMPLES]]}
