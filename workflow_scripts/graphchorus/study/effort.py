"""The methods and seeds that an experiment gets when it names none."""

from graphchorus.data.facts import Facts
from graphchorus.study.config import Effort

SEEDS: dict[Effort, int] = {"quick": 1, "standard": 3, "thorough": 10}

# What quick, standard and thorough each add to the level below.
_ADDED = {
    "links": (
        ("random", "preferential_attachment", "resource_allocation", "node2vec"),
        ("common_neighbours", "adamic_adar", "katz", "deepwalk", "line", "gcn_stack"),
        ("concat", "smoothed_concat", "pagerank", "seal", "adnsl"),
    ),
    "nodes": (
        ("majority", "node2vec", "gcn"),
        ("gat", "appnp", "sgc", "el_gnn"),
        ("deepwalk", "line", "concat", "gcn_stack", "struc2vec", "sage_degree"),
    ),
    "edge_labels": (("deepwalk",), ("line", "dpbcne"), ("line_graph_deepwalk", "gcn_stack")),
    "reconstruction": (("deepwalk",), ("line", "dpbcne"), ("gcn_stack",)),
}
# These rest on shared neighbours, which nodes on opposite sides of a bipartite graph never have.
_BLIND_ACROSS_SIDES = {"resource_allocation", "common_neighbours", "adamic_adar", "line"}


def default_methods(task: str, effort: Effort, facts: Facts) -> list[str]:
    levels = _ADDED[task][: list(SEEDS).index(effort) + 1]
    methods = [method for level in levels for method in level]
    if task == "links" and facts.bipartite:
        methods = ["katz" if method in _BLIND_ACROSS_SIDES else method for method in methods]
    elif task == "links" and facts.directed:
        methods += ["katz", "reciprocity"]
    return list(dict.fromkeys(methods))
