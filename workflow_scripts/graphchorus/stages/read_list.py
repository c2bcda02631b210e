"""Read the pairs that the user wants scored, or the nodes that the user asks about."""

from pathlib import Path

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.common.files import save_arrays
from graphchorus.graph.graph import Graph
from graphchorus.io.reading.lists import read_nodes, read_pairs
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    graph = Graph.load(work.inputs["graph"].parent)
    ((key, path),) = work.user_files().items()
    if key == "pairs":
        listed = read_pairs(Path(path), graph)
        if len(loops := listed[listed[:, 0] == listed[:, 1], 0]):
            raise InputError(f"{path} pairs {graph.ids[loops[0]]!r} with itself. Remove that row.")
    else:
        listed = np.unique(read_nodes(Path(path), graph))
    if not len(listed):
        raise InputError(f"{path} lists nothing. Fill it, or remove the key `{key}`.")
    save_arrays(work.output, {key: listed})
