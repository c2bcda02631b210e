"""Two-mode graphs with a published split. A line holds a user, and then that user's items."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphchorus.common.arrays import Ints
from graphchorus.graph.graph import LINK, TEST, Graph
from graphchorus.io.builtin.numbered import public_rows


def read(files: Sequence[Path]) -> Graph:
    """The last file has the test links. Users and items are both numbered from 0."""
    parts = list(map(_pairs, files))
    users, items = np.concatenate(parts).max(axis=0) + 1
    parts = [pairs + np.array([0, users]) for pairs in parts]
    return Graph.from_pairs(
        int(users + items),
        np.concatenate(parts),
        sides=np.arange(users + items) >= users,
        ids=[*map(str, range(users)), *map(str, range(items))],
        public_links=public_rows(TEST, LINK, parts[-1]),
    )


def _pairs(file: Path) -> Ints:
    lines = map(str.split, file.read_text().splitlines())
    return np.array([(int(line[0]), int(item)) for line in lines for item in line[1:]])
