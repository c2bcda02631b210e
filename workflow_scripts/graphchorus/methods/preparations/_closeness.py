"""Finding the closest pairs of rows, a tile of the N × N matrix at a time.

Closeness is a similarity, or a distance with its sign turned.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats, Pairs
from graphchorus.common.progress import progress

TILE_SIDE = 1024


class Tile(NamedTuple):
    """The closeness of some nodes to some others. A sparse tile leaves its zeros out."""

    first_row: int
    first_column: int
    closeness: Floats | sparse.coo_array

    def above(self, floor: float) -> tuple[Pairs, Floats]:
        """The pairs u < v that are closer than `floor`, and their closeness."""
        if isinstance(tile := self.closeness, np.ndarray):
            rows, columns = np.nonzero(tile > floor)
            values = tile[rows, columns]
        else:
            passed = tile.data > floor
            rows, columns, values = tile.row[passed], tile.col[passed], tile.data[passed]
        pairs = np.column_stack([rows, columns]) + np.array([self.first_row, self.first_column])
        ordered = pairs[:, 0] < pairs[:, 1]
        return pairs[ordered], values[ordered]


class Closest(NamedTuple):
    """All the pairs that are closer than `floor`, the closest first."""

    pairs: Pairs
    closeness: Floats
    floor: float


def closest_pairs(tiles: Iterable[Tile], floor: float, limit: int) -> Closest:
    """The pairs above `floor`, which is raised just enough to leave at most `limit` of them."""
    parts: list[tuple[Pairs, Floats]] = []
    held = 0
    for tile in tiles:
        parts.append(tile.above(floor))
        held += len(parts[-1][0])
        if held > 1.5 * limit:
            pairs, closeness, floor = _trim(parts, floor, limit)
            parts, held = [(pairs, closeness)], len(pairs)
    pairs, closeness, floor = _trim(parts, floor, limit)
    order = np.argsort(-closeness, kind="stable")
    return Closest(pairs[order], closeness[order], floor)


def shared_words(x: sparse.csr_array) -> Iterator[Tile]:
    """|U ∩ V|, where U and V are two rows' non-zero columns. For binary features it is X Xᵀ."""
    for i, j, these, those in _block_pairs((x != 0).astype(np.float64)):
        yield Tile(i, j, (these @ those.T).tocoo())


def jaccard(x: sparse.csr_array) -> Iterator[Tile]:
    """|U ∩ V| / |U ∪ V|."""
    words = (x != 0).sum(axis=1)
    for i, j, counts in shared_words(x):
        shared = sparse.coo_array(counts)
        union = words[i + shared.row] + words[j + shared.col] - shared.data
        yield Tile(i, j, sparse.coo_array((shared.data / union, shared.coords), shared.shape))


def minkowski(x: sparse.csr_array, p: float) -> Iterator[Tile]:
    """−(Σₖ |uₖ − vₖ|ᵖ)^(1/p)."""
    from scipy.spatial.distance import cdist

    for i, j, these, those in _block_pairs(x):
        yield Tile(i, j, -cdist(these.toarray(), those.toarray(), "minkowski", p=p))


def _block_pairs(
    x: sparse.csr_array,
) -> Iterator[tuple[int, int, sparse.csr_array, sparse.csr_array]]:
    blocks = [(start, x[start : start + TILE_SIDE]) for start in range(0, x.shape[0], TILE_SIDE)]
    tiles, count = combinations_with_replacement(blocks, 2), comb(len(blocks) + 1, 2)
    for (i, these), (j, those) in progress(tiles, "tiles", count):
        yield i, j, these, those


def _trim(
    parts: list[tuple[Pairs, Floats]], floor: float, limit: int
) -> tuple[Pairs, Floats, float]:
    pairs, closeness = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    if len(pairs) > limit:
        floor = float(np.partition(closeness, -limit - 1)[-limit - 1])
    kept = closeness > floor
    return pairs[kept], closeness[kept], floor
