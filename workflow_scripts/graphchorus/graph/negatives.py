"""Drawing pairs of nodes that are not linked, with respect for direction and bipartite sides."""

import numpy as np

from graphchorus.common.arrays import Bools, Ints, Pairs
from graphchorus.graph.graph import Graph


def possible_ends(graph: Graph, among: Bools) -> tuple[Ints, Ints]:
    """The nodes that can be a link's first end, and those that can be its second."""
    nodes = np.flatnonzero(among)
    if graph.sides is None:
        return nodes, nodes
    return nodes[~graph.sides[nodes]], nodes[graph.sides[nodes]]


def nodes_to_learn_from(graph: Graph, rng: np.random.Generator | None = None) -> Bools:
    """All nodes, but at most as many without a link as with one: their pairs teach little.

    In a forecast those are the nodes that are yet to come, so none of them is taken.
    """
    among = graph.degrees > 0
    edgeless, linked = np.flatnonzero(~among), int(among.sum())
    if graph.forecasts:
        return among
    if 0 < linked < len(edgeless):
        edgeless = (rng.permutation(edgeless) if rng else edgeless)[:linked]
    among[edgeless] = True
    return among


def count_non_edges(graph: Graph, among: Bools | None = None) -> int:
    among = nodes_to_learn_from(graph) if among is None else among
    first, second = possible_ends(graph, among)
    edges = len(graph.edges)
    if graph.degrees[~among].any():
        edges = int(np.count_nonzero(among[graph.edges[:, 0]] & among[graph.edges[:, 1]]))
    if graph.sides is not None:
        return len(first) * len(second) - edges
    ordered = len(first) * (len(first) - 1)
    return (ordered if graph.directed else ordered // 2) - edges


def are_non_edges(graph: Graph, pairs: Pairs) -> Bools:
    return np.asarray((pairs[:, 0] != pairs[:, 1]) & ~graph.has_edges(pairs))


def sample_non_edges(
    graph: Graph, count: int, rng: np.random.Generator, among: Bools | None = None
) -> Pairs:
    """`count` distinct non-edges, drawn uniformly; all of them if there are no more."""
    among = nodes_to_learn_from(graph, rng) if among is None else among
    first, second = possible_ends(graph, among)
    available = count_non_edges(graph, among)
    if count >= available:
        # Drawing would take many rounds to find the last few.
        pairs = np.column_stack([first.repeat(len(second)), np.tile(second, len(first))])
        listed = np.unique(graph.encode(pairs[are_non_edges(graph, pairs)]))
        return graph.decode(rng.permutation(listed))
    codes: Ints = np.empty(0, np.int64)
    while len(codes) < count:
        # Rejections and repeats grow as the non-edges run out, so the batch grows with them.
        size = 2 * (count - len(codes)) * len(first) * len(second) // (available - len(codes))
        pairs = np.column_stack([rng.choice(first, size), rng.choice(second, size)])
        codes = np.concatenate([codes, graph.encode(pairs[are_non_edges(graph, pairs)])])
        codes = codes[np.sort(np.unique(codes, return_index=True)[1])]
    return graph.decode(codes[:count])
