"""What every format is read into, before its rows become a graph."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from graphchorus.io.reading.roles import EDGE_KEYS, Roles, find_attributes
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Cells, Table


@dataclass(frozen=True, eq=False)
class Listing:
    """A file's edges, a row each, and what else it declares."""

    edges: Roles
    directed: bool = False
    bipartite: bool = False
    nodes: Table | None = None
    """The declared nodes: their ids, then their attributes."""
    described: Table | None = None
    """A node table that stood among the edges."""
    sides: tuple[Cells, Cells] | None = None
    """The declared ids of each side, if the graph is read as bipartite."""
    notes: list[str] = field(default_factory=list)


def declared_roles(table: Table, source: FileSource, **columns: int) -> Roles:
    """The roles in a format whose first two columns are the ends."""
    own = source.model_copy(update={"source": None, "target": None})
    roles = Roles(table, own, EDGE_KEYS, {"source": 1, "target": 2} | columns)
    find_attributes(roles, declared=True)
    return roles


def declare(path: Path, ids: Iterable[Any]) -> Table:
    """A table of nodes that have nothing but their ids."""
    return Table.from_columns(path, {"id": list(ids)}, "declared nodes", "node")
