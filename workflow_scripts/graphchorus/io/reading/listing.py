"""What every format is read into, before its rows become a graph."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from graphchorus.io.reading.table import Cells, Table


@dataclass(frozen=True, eq=False)
class Listing:
    """A file's edges, a row each, and what else it declares."""

    edges: Table
    ends: tuple[int, int] = (1, 2)
    """The columns of the sources and of the targets."""
    weight: int | None = None
    """The column of weights, unless the settings name another."""
    directed: bool = False
    nodes: Table | None = None
    """The declared nodes: their ids, then their attributes."""
    sides: tuple[Cells, Cells] | None = None
    """The declared ids of each side, if the graph is read as bipartite."""
    notes: list[str] = field(default_factory=list)


def declare(path: Path, ids: Iterable[Any]) -> Table:
    """A table of nodes that have nothing but their ids."""
    return Table.from_columns(path, {"id": list(ids)}, "declared nodes", "node")
