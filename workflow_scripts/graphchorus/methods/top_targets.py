"""Each source's best targets among all that it is not linked to."""

from collections.abc import Callable

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.ends import Ends
from graphchorus.graph.graph import Graph

CELLS_AT_ONCE = 2**22
ALL_PAIRS = 4 * 10**9
"""The most pairs that a method scores a table at a time. That takes about half a minute."""


def top_targets(
    ends: Ends, sources: Ints, count: int, table: Callable[[Ints], Floats], rng: np.random.Generator
) -> Arrays:
    """The `pairs`, their `scores` and their `ranks` from 0. A seeded draw settles ties.

    `table` gives some sources × all targets.
    """
    from graphchorus.kernels.top_columns import top_columns

    of_sources, of_targets = rng.integers(2**64, size=(2, len(ends.places)), dtype=np.uint64) | 1
    size = max(CELLS_AT_ONCE // max(len(ends.targets), 1), 1)
    found: list[tuple[Ints, Floats, Ints]] = [
        (np.empty((0, 2), np.int64), np.empty(0, np.float32), np.empty(0, np.int32))
    ]
    for start in progress(range(0, len(sources), size), "blocks of sources"):
        scores = table(block := sources[start : start + size])
        scores[ends.links[ends.places[block]].nonzero()] = -np.inf
        if ends.sources is ends.targets:
            scores[np.arange(len(block)), block] = -np.inf
        best = top_columns(scores, count, of_sources[block], of_targets[ends.targets])
        rows, ranks = np.nonzero(best >= 0)
        pairs = np.column_stack([block[rows], ends.targets[best[rows, ranks]]])
        found.append((pairs, scores[rows, best[rows, ranks]], ranks.astype(np.int32)))
    columns = map(np.concatenate, zip(*found, strict=True))
    return dict(zip(("pairs", "scores", "ranks"), columns, strict=True))


def sampled_sources(graph: Graph, count: int) -> Ints:
    """All sources if they are no more, or else a sample that is the same for every method."""
    sources = np.arange(graph.n_nodes) if graph.sides is None else np.flatnonzero(~graph.sides)
    return np.sort(np.random.default_rng(0).permutation(sources)[:count])
