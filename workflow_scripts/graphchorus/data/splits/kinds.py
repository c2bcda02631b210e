"""The splits by the `kind` that a config gives them. The first of each is the default."""

from graphchorus.tasks.links.splits import LinkSplit, ListedLinks, RandomLinks
from graphchorus.tasks.links.time_split import LatestLinks
from graphchorus.tasks.nodes.splits import (
    FractionNodes,
    ListedNodes,
    NodeSplit,
    PerClassNodes,
    PublicNodes,
)

LINK_SPLITS: dict[str, type[LinkSplit]] = {
    "random": RandomLinks,
    "time": LatestLinks,
    "files": ListedLinks,
}
NODE_SPLITS: dict[str, type[NodeSplit]] = {
    "fraction": FractionNodes,
    "per_class": PerClassNodes,
    "public": PublicNodes,
    "files": ListedNodes,
}
EDGE_SPLITS = {kind: NODE_SPLITS[kind] for kind in ("fraction", "per_class")}
