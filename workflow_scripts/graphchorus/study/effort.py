"""The methods and seeds that an experiment gets when it names none."""

from graphchorus.data.facts import Facts
from graphchorus.study.config import Effort

SEEDS: dict[Effort, int] = {"quick": 1, "standard": 3, "thorough": 10}

# What quick, standard and thorough each add to the level below.
_ADDED = {
    "links": (
        ("random", "preferential_attachment", "resource_allocation", "katz", "node2vec"),
        ("common_neighbours", "adamic_adar", "deepwalk", "line", "gcn_stack"),
        ("concat", "smoothed_concat"),
    ),
    "nodes": (
        ("majority", "node2vec", "gcn"),
        ("gat", "appnp", "sgc", "el_gnn"),
        ("deepwalk", "line", "concat", "gcn_stack"),
    ),
    "edge_labels": (("deepwalk",), ("line", "node2vec"), ("gcn_stack",)),
    "reconstruction": (("deepwalk",), ("line", "node2vec"), ("gcn_stack",)),
}


def default_methods(task: str, effort: Effort, facts: Facts) -> list[str]:
    levels = _ADDED[task][: list(SEEDS).index(effort) + 1]
    methods = [method for level in levels for method in level]
    one_way_links = task == "links" and facts.directed and not facts.bipartite
    return [*methods, "reciprocity"] if one_way_links else methods
