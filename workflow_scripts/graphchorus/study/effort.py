"""The methods and seeds that an experiment gets when it names none."""

from graphchorus.study.config import Effort

SEEDS: dict[Effort, int] = {"quick": 1, "standard": 3, "thorough": 10}

_ADDED: dict[str, dict[Effort, tuple[str, ...]]] = {
    "links": {
        "quick": ("random", "preferential_attachment", "resource_allocation", "node2vec"),
        "standard": ("common_neighbours", "deepwalk", "line", "gcn_stack"),
        "thorough": ("concat", "smoothed_concat"),
    },
    "nodes": {
        "quick": ("majority", "node2vec", "gcn"),
        "standard": ("gat", "appnp", "sgc", "el_gnn"),
        "thorough": ("deepwalk", "line", "concat", "gcn_stack"),
    },
}


def default_methods(task: str, effort: Effort) -> tuple[str, ...]:
    """Each level adds to the one below."""
    levels = list(SEEDS)[: list(SEEDS).index(effort) + 1]
    return tuple(method for level in levels for method in _ADDED[task][level])
