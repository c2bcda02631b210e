"""The methods and seeds that an experiment gets when it names none, and why it gets no others."""

from typing import NamedTuple

from graphchorus.common.units import duration, gigabytes
from graphchorus.graph.features import NARROW
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.registry import CORE_MEMBERS, MethodSpec
from graphchorus.workflow.config import Effort


class Level(NamedTuple):
    seeds: int
    allowance: Cost
    """The most that one fit of a default method is expected to take, its members included."""


LEVELS: dict[Effort, Level] = {
    "quick": Level(1, Cost(mem_mb=4000, seconds=60)),
    "standard": Level(3, Cost(mem_mb=8000, seconds=1200)),
    "thorough": Level(10, Cost(mem_mb=32_000, seconds=4 * 3600)),
}

# What quick, standard and thorough each add to the level below.
_ADDED = {
    "links": (
        (
            *("random", "preferential_attachment"),
            *("boosted_pairs", "boosted_hard_pairs", "resource_allocation", "spectral", "node2vec"),
        ),
        ("common_neighbours", "adamic_adar", "katz", "deepwalk", "line", "gcn_stack"),
        ("concat", "smoothed_concat", "pagerank", "seal", "adnsl"),
    ),
    "nodes": (
        ("majority", "features_only", "label_propagation", "sgc", "boosted_nodes", "spectral"),
        ("gcn", "grand", "node2vec"),
        ("appnp", "gcnii", "el_gnn", "struc2vec"),
    ),
    "edge_labels": (("deepwalk",), ("line", "dpbcne"), ("line_graph_deepwalk", "gcn_stack")),
    "reconstruction": (("deepwalk",), ("line", "dpbcne"), ("gcn_stack",)),
}
_BLIND_ACROSS_SIDES = {"resource_allocation", "common_neighbours", "adamic_adar", "line"}
# These seldom add to a chorus of the others, so they run only where they are cheap.
_EXTRAS = {"nodes": ("appnp", "gcnii", "el_gnn", "struc2vec")}
_SECONDS_FOR_AN_EXTRA = 90
# These run at any size, so that no experiment is left with controls alone.
_ESSENTIAL = {
    "links": CORE_MEMBERS[LinkScorer],
    "nodes": CORE_MEMBERS[Classifier],
    "edge_labels": ("deepwalk",),
    "reconstruction": ("deepwalk",),
}


def default_methods(task: str, effort: Effort, stats: GraphStats) -> list[str]:
    """Before any is left out."""
    levels = _ADDED[task][: list(LEVELS).index(effort) + 1]
    methods = [method for level in levels for method in level]
    if task == "links" and (stats.bipartite or stats.directed):
        methods += ["katz"] if stats.bipartite else ["katz", "reciprocity"]
    return list(dict.fromkeys(methods + ["chorus"] * (task in ("links", "nodes"))))


def objection(
    task: str, effort: Effort, name: str, spec: MethodSpec, stats: GraphStats
) -> str | None:
    """Why a default method that could run is not worth running on such a graph."""
    if task == "links" and stats.bipartite and name in _BLIND_ACROSS_SIDES:
        return "rests on shared neighbours, which the two sides of a bipartite graph never have"
    if task == "nodes" and name in ("grand", "gcnii") and stats.features < NARROW:
        return f"is made for rich node features, and this graph has under {NARROW}"
    if spec.step.control or name in _ESSENTIAL[task]:
        return None
    costs = [step.cost(stats) for step in {repr(p): p.step for p in spec.walk()}.values()]
    seconds, mem_mb = sum(c.seconds for c in costs), max(c.mem_mb for c in costs)
    allowed = LEVELS[effort].allowance
    if name in _EXTRAS.get(task, ()) and seconds > _SECONDS_FOR_AN_EXTRA:
        return f"would take about {duration(seconds)} a fit, and seldom adds to the other methods"
    if seconds > allowed.seconds:
        need, limit = duration(seconds), duration(allowed.seconds)
    elif mem_mb > allowed.mem_mb:
        need, limit = gigabytes(mem_mb), gigabytes(allowed.mem_mb)
    else:
        return None
    return f"would take about {need} a fit, and `effort: {effort}` allows {limit}"
