"""Ten Facebook users' friends, labelled with those users' circles (McAuley and Leskovec, 2012)."""

import tarfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph


def read(files: Sequence[Path]) -> Graph:
    """The files are the combined edge list and the archive of the ten ego networks.

    The archive's features are left out, since their columns differ from one ego to the next.
    """
    edge_list, archive = files
    pairs = np.loadtxt(edge_list, np.int64)
    nodes = np.unique(pairs)
    circles = _read_circles(archive)
    labels = np.column_stack([np.isin(nodes, members) for members in circles.values()])
    return numbered_graph(nodes, pairs, labels=labels, classes=list(circles))


def _read_circles(archive: Path) -> dict[str, list[int]]:
    """Each circle's members. Names repeat between egos, so a circle is `<ego>/<name>`."""
    with tarfile.open(archive) as tar:
        text_of_ego = {
            int(Path(member.name).stem): stream.read().decode()
            for member in tar
            if member.name.endswith(".circles") and (stream := tar.extractfile(member))
        }
    return {
        f"{ego}/{name}": [int(member) for member in members]
        for ego in sorted(text_of_ego)
        for name, *members in map(str.split, text_of_ego[ego].splitlines())
    }
