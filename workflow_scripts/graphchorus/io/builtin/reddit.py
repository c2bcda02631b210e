"""Reddit's banned users, as packed by PyGOD, with GADBench's ten splits (Tang et al., 2023)."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from sklearn.model_selection import train_test_split

from graphchorus.common.arrays import Ints
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import TEST, TRAIN, VALID, Graph
from graphchorus.io.builtin.numbered import numbered_graph, one_hot


def read(files: Sequence[Path]) -> Graph:
    """The arrays lie raw beside a pickle, which is never opened.

    The nodes are numbered anew, since the source's numbers tell the users from the forums.
    """
    (file,) = files
    with ZipFile(file) as outer, ZipFile(BytesIO(outer.read("reddit.pt"))) as inner:
        x, edges, y = (
            np.frombuffer(inner.read(f"archive/data/{k}"), kind)
            for k, kind in enumerate(("<f4", "<i8", "<f8"))
        )
    banned, order = y.astype(np.int64), generator(0, "reddit").permutation(len(y))
    return numbered_graph(
        np.arange(len(y)),
        np.argsort(order)[edges.reshape(2, -1).T],
        features=x.reshape(-1, len(y)).T[order],
        labels=one_hot(banned[order]),
        classes=["other", "banned"],
        public_splits=np.array([_split(banned, 3407 + 10 * k)[order] for k in range(10)]),
    )


def _split(y: Ints, seed: int) -> Ints:
    train, rest = train_test_split(np.arange(len(y)), stratify=y, train_size=0.4, random_state=seed)
    valid, _ = train_test_split(rest, stratify=y[rest], train_size=len(y) // 5, random_state=seed)
    parts = np.full(len(y), TEST, np.int8)
    parts[train], parts[valid] = TRAIN, VALID
    return parts
