"""Non-edges that look like links, and how much likelier each was to be drawn than a distant one."""

import numpy as np

from graphchorus.arrays import Floats, Pairs
from graphchorus.data.negatives import are_non_edges, count_non_edges, sample_non_edges
from graphchorus.data.network import Network
from graphchorus.methods.scorers._pair_structure import Columns

WALKS = {"reverse": (1, 1), "resource_allocation": (2, 3), "allocation_3": (3, 2)}
"""Steps, and walks for each link. A walk that starts by degree ends at a given pair with a chance
of the feature of that name, divided by the number of arcs."""


def draw_near_misses(
    visible: Network, fold: Network, links: int, rng: np.random.Generator
) -> Pairs:
    """One uniform non-edge of `visible` for each link, and those that walks on `fold` end at."""
    a, drawn = fold.adjacency, [sample_non_edges(visible, links, rng)]
    for steps, walks in WALKS.values() if a.nnz else ():
        starts = ends = rng.choice(a.indices, walks * links)
        for _ in range(steps):
            ends = a.indices[rng.integers(a.indptr[ends], a.indptr[ends + 1])]
        drawn.append(np.column_stack([starts, ends]))
    pairs = np.concatenate(drawn)
    if (sides := visible.sides) is not None:
        pairs = pairs[sides[pairs[:, 0]] != sides[pairs[:, 1]]]
        pairs = np.where(sides[pairs[:, :1]], pairs[:, ::-1], pairs)
    return pairs[are_non_edges(visible, pairs)]


def log_oversampling(visible: Network, fold: Network, columns: Columns) -> Floats:
    """The log of how many times more often a pair is drawn than by the uniform draws alone."""
    by_walks = sum(walks * columns.get(name, 0) for name, (_, walks) in WALKS.items())
    ways_round = 1 if visible.directed and visible.sides is None else 2
    ratio = ways_round * count_non_edges(visible) / max(fold.adjacency.nnz, 1)
    return np.log1p(ratio * np.asarray(by_walks, np.float64))
