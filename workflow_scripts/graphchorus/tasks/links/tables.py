"""Predicted links by name, with their evidence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Floats, Ints
from graphchorus.graph.graph import Graph
from graphchorus.io.vector_tables import side_names
from graphchorus.tasks.links.ranking import Ranking

MOST_NAMED = 5


def top_links(
    graph: Graph, ranking: Ranking, members: Sequence[str], top: int, wanted: Ints | None = None
) -> pd.DataFrame:
    """The best links that touch a wanted node, under their ranks among all candidates."""
    rows = np.arange(min(top, len(ranking.scores)))
    if wanted is not None:
        rows = np.flatnonzero(np.isin(ranking.pairs(), wanted).any(axis=1))[:top]
    return _ranked(graph, ranking, members, rows, ranking.pairs(rows))


def links_by_node(
    graph: Graph, ranking: Ranking, members: Sequence[str], per_node: int, wanted: Ints
) -> pd.DataFrame:
    """Each wanted node's best links, with it as the source; one without any gets a blank row."""
    rows, pairs = np.arange(len(ranking.scores)), ranking.pairs()
    if not graph.directed or graph.sides is not None:
        rows, pairs = rows.repeat(2), np.hstack([pairs, pairs[:, ::-1]]).reshape(-1, 2)
    sources = pd.Series(pairs[:, 0])
    kept = (sources.isin(wanted) & (sources.groupby(sources).cumcount() < per_node)).to_numpy()
    found = _ranked(graph, ranking, members, rows[kept], pairs[kept]).set_axis(pairs[kept, 0])
    table = found.join(pd.DataFrame(index=wanted), how="right", sort=True)
    table["source"] = graph.id_values[table.index]
    if graph.names:
        table["source_name"] = np.array(graph.names, object)[table.index]
    if (sides := side_names(graph)) is not None:
        table["source_side"] = sides[table.index]
    table["no_evidence"] = table["no_evidence"].fillna(True)
    return table.astype({"rank": "Int64", "shared_count": "Int64", "no_evidence": bool})


def _ranked(
    graph: Graph, ranking: Ranking, members: Sequence[str], rows: Ints, pairs: Ints
) -> pd.DataFrame:
    precision = shown(ranking.backtest_precision[rows])
    table = described_pairs(graph, pairs, score=ranking.scores[rows], backtest_precision=precision)
    table.insert(0, "rank", rows + 1)
    if members:
        names = np.array(members, object)
        votes = np.unpackbits(ranking.agreement[:, rows], axis=0, count=len(names)).T > 0
        table["agreeing_members"] = pd.Series((" | ".join(names[v]) for v in votes), dtype=str)
    return table


def shown(shares: Floats) -> Floats:
    return shares.astype(np.float64).round(4)


def described_pairs(graph: Graph, pairs: Ints, **columns: Any) -> pd.DataFrame:
    """`source` and `target`, the given columns, and then what the graph says of each pair."""
    names = graph.names or graph.ids

    def named(nodes: Iterable[int]) -> Iterator[str]:
        return (names[node] for node in nodes)

    columns = {
        "source": graph.id_values[pairs[:, 0]],
        "target": graph.id_values[pairs[:, 1]],
        **columns,
    }
    if graph.names:
        for end, nodes in zip(("source", "target"), pairs.T, strict=True):
            columns[f"{end}_name"] = pd.array(list(named(nodes)), "str")
    shared = [shared_neighbours(graph, u, v) for u, v in pairs]
    counts = np.array([len(nodes) for nodes in shared], np.int64)
    paths = _cells(
        () if len(nodes) else (" – ".join(named(path)) for path in paths_of_three(graph, u, v))
        for (u, v), nodes in zip(pairs, shared, strict=True)
    )
    reverse = graph.has_edges(pairs[:, ::-1])
    near = (counts > 0) | np.array(paths != "", bool) | graph.has_edges(pairs) | reverse
    columns |= {"shared_count": counts, "shared_neighbours": _cells(map(named, shared))}
    columns["paths_of_three"] = paths
    if graph.directed and graph.sides is None:
        columns["reverse_link"] = pd.array(reverse, "boolean")
    return pd.DataFrame(columns | {"no_evidence": ~near})


def _neighbours(graph: Graph, node: int) -> Ints:
    a = graph.adjacency
    return np.asarray(a.indices[a.indptr[node] : a.indptr[node + 1]])


def shared_neighbours(graph: Graph, u: int, v: int) -> Ints:
    """The shared neighbours, those with the fewest links first, since they say the most."""
    few, many = sorted((_neighbours(graph, u), _neighbours(graph, v)), key=len)
    shared = few[many[np.searchsorted(many, few) % max(len(many), 1)] == few]
    return np.asarray(shared[np.argsort(graph.degrees[shared], kind="stable")])


def paths_of_three(graph: Graph, u: int, v: int) -> Iterator[list[int]]:
    """The two inner nodes of each path u – a – b – v."""
    for a in _neighbours(graph, u):
        yield from ([a, b] for b in shared_neighbours(graph, a, v) if b != u and a != v)


def _cells(lists: Iterable[Iterable[str]]) -> "pd.Series[str]":
    def cell(items: Iterable[str]) -> str:
        first = list(islice(items, MOST_NAMED + 1))
        return " | ".join(first[:MOST_NAMED] + ["…"] * (len(first) > MOST_NAMED))

    return pd.Series(map(cell, lists), dtype=str)
