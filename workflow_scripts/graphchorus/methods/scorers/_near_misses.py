"""Non-edges that look like links, and how much likelier each was to be drawn than a distant one."""

import numpy as np

from graphchorus.common.arrays import Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import are_non_edges, count_non_edges, sample_non_edges
from graphchorus.methods.scorers._pair_structure import Columns

WALKS = {"resource_allocation": (2, 3), "allocation_3": (3, 2)}
"""Steps, and walks for each link. A walk that starts by degree joins two given unlinked nodes with
a chance of the feature of that name, divided by twice the number of edges."""


def draw_near_misses(visible: Graph, fold: Graph, links: int, rng: np.random.Generator) -> Pairs:
    """Non-edges of `visible`: uniform ones, the ends of walks on `fold`, and its arcs reversed."""
    a, drawn = fold.adjacency, [sample_non_edges(visible, links, rng)]
    if not a.nnz:
        return drawn[0]
    for steps, walks in WALKS.values():
        starts = ends = rng.choice(a.indices, walks * links)
        for _ in range(steps):
            ends = a.indices[rng.integers(a.indptr[ends], a.indptr[ends + 1])]
        walked = np.column_stack([starts, ends])
        drawn.append(walked[~fold.has_edges(walked[:, ::-1])])
    drawn.append(rng.choice(fold.edges, links)[:, ::-1])
    pairs = np.concatenate(drawn)
    if (sides := visible.sides) is not None:
        pairs = pairs[sides[pairs[:, 0]] != sides[pairs[:, 1]]]
        pairs = np.where(sides[pairs[:, :1]], pairs[:, ::-1], pairs)
    return pairs[are_non_edges(visible, pairs)]


def log_oversampling(visible: Graph, fold: Graph, columns: Columns) -> Floats:
    """The log of how many times more often a pair is drawn than by the uniform draws alone."""
    ways_round = 1 if visible.directed and visible.sides is None else 2
    walked = sum(walks * columns[name] for name, (_, walks) in WALKS.items())
    chances = np.where(
        columns.get("reverse", False), 1 / len(fold.edges), ways_round * walked / fold.adjacency.nnz
    )
    return np.log1p(count_non_edges(visible) * chances.astype(np.float64))
