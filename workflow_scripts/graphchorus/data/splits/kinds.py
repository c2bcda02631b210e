"""The splits by the `kind` that a config gives them. The first of each is the default."""

from graphchorus.data.splits.links import LinkSplit, ListedLinks, RandomLinks
from graphchorus.data.splits.nodes import (
    FractionNodes,
    ListedNodes,
    NodeSplit,
    PerClassNodes,
    PublicNodes,
)
from graphchorus.data.splits.time import LatestLinks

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
