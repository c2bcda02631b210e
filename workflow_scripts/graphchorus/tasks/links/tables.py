"""Predicted links by name, with their evidence."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Bools, Floats, Ints, Pairs
from graphchorus.evaluation.lists import TOP
from graphchorus.graph.graph import Graph
from graphchorus.io.vector_tables import side_names

MOST_NAMED = 5


class Ranking(NamedTuple):
    """All candidates, best first."""

    pairs: Pairs
    scores: Floats
    backtest_precision: Floats
    agreement: Mapping[str, Bools]
    """For each member of an ensemble, the candidates that it too ranks high."""


def agrees(scores: Floats) -> Bools:
    """Where a member's own rank is at most twice the list's, or within its own top 100.

    `scores` are the member's, in the list's order. Tied scores share the mean rank, and one in the
    lower half is never agreement.
    """
    ranks = pd.Series(scores).rank(ascending=False).to_numpy()
    top = min(TOP, len(scores) // 10)
    return np.asarray(ranks <= np.clip(2 * np.arange(1, len(scores) + 1), top, len(scores) / 2))


def top_links(graph: Graph, ranking: Ranking, wanted: Ints, top: int) -> pd.DataFrame:
    """The best links that touch a wanted node, under their ranks among all candidates."""
    rows = np.flatnonzero(np.isin(ranking.pairs, wanted).any(axis=1))[:top]
    return _ranked(graph, ranking, rows, ranking.pairs[rows])


def links_by_node(graph: Graph, ranking: Ranking, wanted: Ints, per_node: int) -> pd.DataFrame:
    """Each wanted node's best links, with it as the source; one without any gets a blank row."""
    rows, pairs = np.arange(len(ranking.pairs)), ranking.pairs
    if not graph.directed or graph.sides is not None:
        rows, pairs = rows.repeat(2), np.hstack([pairs, pairs[:, ::-1]]).reshape(-1, 2)
    sources = pd.Series(pairs[:, 0])
    kept = (sources.isin(wanted) & (sources.groupby(sources).cumcount() < per_node)).to_numpy()
    found = _ranked(graph, ranking, rows[kept], pairs[kept]).set_axis(pairs[kept, 0])
    table = found.join(pd.DataFrame(index=wanted), how="right", sort=True)
    table["source"] = np.array(graph.ids, object)[table.index]
    if graph.names:
        table["source_name"] = np.array(graph.names, object)[table.index]
    if (sides := side_names(graph)) is not None:
        table["source_side"] = sides[table.index]
    table["no_evidence"] = table["no_evidence"].fillna(True)
    return table.astype({"rank": "Int64", "shared_count": "Int64", "no_evidence": bool})


def _ranked(graph: Graph, ranking: Ranking, rows: Ints, pairs: Pairs) -> pd.DataFrame:
    precision = ranking.backtest_precision[rows].round(4)
    table = described_pairs(graph, pairs, score=ranking.scores[rows], backtest_precision=precision)
    table.insert(0, "rank", rows + 1)
    if ranking.agreement:
        names = np.array(list(ranking.agreement), object)
        votes = np.column_stack([agreed[rows] for agreed in ranking.agreement.values()])
        table["agreeing_members"] = pd.Series((" | ".join(names[v]) for v in votes), dtype=str)
    return table


def described_pairs(graph: Graph, pairs: Pairs, **columns: Any) -> pd.DataFrame:
    """`source` and `target`, the given columns, and then what the graph says of each pair."""
    ids, names = np.array(graph.ids, object), np.array(graph.names or graph.ids, object)
    table = pd.DataFrame({"source": ids[pairs[:, 0]], "target": ids[pairs[:, 1]], **columns})
    if graph.names:
        table[["source_name", "target_name"]] = names[pairs]
    shared = [shared_neighbours(graph, u, v) for u, v in pairs]
    table["shared_count"] = np.array([len(nodes) for nodes in shared], np.int64)
    table["shared_neighbours"] = _cells(names[nodes] for nodes in shared)
    table["paths_of_three"] = _cells(
        () if len(nodes) else (" – ".join(names[path]) for path in paths_of_three(graph, u, v))
        for (u, v), nodes in zip(pairs, shared, strict=True)
    )
    near = (table["shared_count"] > 0) | (table["paths_of_three"] != "")
    near |= graph.has_edges(pairs) | graph.has_edges(pairs[:, ::-1])
    if graph.directed and graph.sides is None:
        table["reverse_link"] = pd.array(graph.has_edges(pairs[:, ::-1]), "boolean")
    return table.assign(no_evidence=~near)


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
