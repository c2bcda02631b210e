"""A model that is asked about pairs of nodes, by their ids."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from graphchorus.common.arrays import Ints, Pairs
from graphchorus.common.errors import InputError, no_such_node
from graphchorus.graph.graph import Graph
from graphchorus.tasks.base.model import Model

if TYPE_CHECKING:
    import pandas as pd


class PairModel(Model):
    def numbered(self, pairs: Iterable[Sequence[Any]] | pd.DataFrame) -> tuple[pd.DataFrame, Pairs]:
        """As a frame with `source` and `target`, and as node numbers."""
        graph = self.graph
        table = _as_frame(pairs, graph)
        ends = [self._numbers(table[end], end == "target") for end in ("source", "target")]
        if len(loops := table["source"][ends[0] == ends[1]]):
            raise InputError(f"pairs: {loops.iloc[0]!r} is paired with itself. Remove that pair.")
        return table, np.column_stack(ends)

    def _numbers(self, ids: Iterable[Any], second_side: bool) -> Ints:
        """Where the sides share an id, it means the node on this side."""
        own, other = self._by_id[::-1] if second_side else self._by_id

        def number(id_: Any) -> int:
            whole = isinstance(id_, float | np.floating) and id_ % 1 == 0
            for text in (str(id_).strip(), *([str(int(id_))] if whole else ())):
                if (found := own.get(text, other.get(text))) is not None:
                    return found
            raise InputError(f"{no_such_node(id_, self.graph.ids)} A new node needs `with_graph`.")

        return np.array(list(map(number, ids)), np.int64)

    @cached_property
    def _by_id(self) -> tuple[dict[str, int], dict[str, int]]:
        graph, numbers = self.graph, range(self.graph.n_nodes)
        known = [*zip(graph.ids, numbers, strict=True)]
        if graph.given_ids and graph.id_values.dtype.hasobject:
            known += zip(map(str, graph.given_ids), numbers, strict=True)
        if (sides := graph.sides) is None:
            return (everyone := dict(known)), everyone
        first, second = ({id_: k for id_, k in known if sides[k] == side} for side in (0, 1))
        return first, second


def _as_frame(pairs: Iterable[Sequence[Any]] | pd.DataFrame, graph: Graph) -> pd.DataFrame:
    """A frame keeps its index and its other columns. Its ends are found as those of edges are.

    A triple's relation stands between its ends. It may follow them if no node has its name.
    """
    import pandas as pd

    from graphchorus.io.reading.lists import ends_of

    read, relations = graph.receipt.get("edges", {}).get("columns", {}), graph.relation_names
    if isinstance(pairs, pd.DataFrame) and pairs.shape[1] >= 2:
        if {"source", "target"} <= set(pairs.columns):
            return pairs
        own = [read.get("source"), read.get("target")]
        ends = own if {*own} <= set(pairs.columns) else ends_of(pairs)
        return pairs.rename(columns=dict(zip(ends, ("source", "target"), strict=True)))
    rows: list[Any] = list(pairs)
    sizes = {len(row) if isinstance(row, Sized) and not isinstance(row, str) else 0 for row in rows}
    if relations and sizes == {3}:
        table = pd.DataFrame(list(map(tuple, rows)), columns=["source", "target", "relation"])
        last = table["relation"].astype(str)
        if last.isin(relations).all() and {*last}.isdisjoint(graph.ids):
            return table
        return table.set_axis(["source", "relation", "target"], axis=1)
    if sizes != {2}:
        raise InputError("pairs: give at least one pair, and two ids in each.")
    return pd.DataFrame(list(map(tuple, rows)), columns=["source", "target"])
