"""Predicted links by name, with their evidence."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Ints
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.io.times import shown_times
from graphchorus.io.vector_tables import side_names
from graphchorus.tasks.links.evidence import evidence
from graphchorus.tasks.links.ranking import Ranking


def top_links(
    graph: Graph,
    ranking: Ranking,
    members: Sequence[str],
    top: int,
    wanted: Ints | None = None,
    repeats: bool = False,
) -> pd.DataFrame:
    """The best links that touch a wanted node, under their ranks among all candidates."""
    rows = np.arange(min(top, len(ranking.scores)))
    if wanted is not None:
        rows = np.flatnonzero(np.isin(ranking.pairs(), wanted).any(axis=1))[:top]
    return _ranked(graph, ranking, members, rows, ranking.pairs(rows), repeats)


def repeat_links(
    graph: Graph, ranking: Ranking, top: int, wanted: Ints | None = None
) -> pd.DataFrame:
    """The same of the known links, with how often and when each has occurred."""
    assert graph.rows is not None
    table, pairs = top_links(graph, ranking, (), top, wanted), graph.rows.pairs
    codes = graph.encode(ranking.pairs(table["rank"].to_numpy() - 1))
    events = pd.Series(graph.times).groupby(graph.encode(pairs)).agg(["size", "max"]).loc[codes]
    place = list(table).index("hit_chance") + 1
    table.insert(place, "events", events["size"].to_numpy())
    table.insert(place + 1, "last_event", shown_times(graph.rows, events["max"].to_numpy()))
    return table


def links_by_node(
    graph: Graph,
    ranking: Ranking,
    members: Sequence[str],
    per_node: int,
    wanted: Ints,
    repeats: bool,
) -> pd.DataFrame:
    """Each wanted node's best links, with it as the source; one without any gets a blank row."""
    rows, pairs = np.arange(len(ranking.scores)), ranking.pairs()
    if not graph.directed or graph.sides is not None:
        rows, pairs = rows.repeat(2), np.hstack([pairs, pairs[:, ::-1]]).reshape(-1, 2)
    sources = pd.Series(pairs[:, 0])
    kept = (sources.isin(wanted) & (sources.groupby(sources).cumcount() < per_node)).to_numpy()
    found = _ranked(graph, ranking, members, rows[kept], pairs[kept], repeats)
    found = found.set_axis(pairs[kept, 0])
    table = found.join(pd.DataFrame(index=wanted), how="right", sort=True)
    table["source"] = graph.id_values[table.index]
    if graph.names:
        table["source_name"] = np.array(graph.names, object)[table.index]
    if (sides := side_names(graph)) is not None:
        table["source_side"] = sides[table.index]
    table["no_evidence"] = table["no_evidence"].fillna(True)
    return table.astype({"rank": "Int64", "shared_count": "Int64", "no_evidence": bool})


def _ranked(
    graph: Graph, ranking: Ranking, members: Sequence[str], rows: Ints, pairs: Ints, repeats: bool
) -> pd.DataFrame:
    linked = graph.has_edges(source_first(graph, pairs))
    known = {"known_link": pd.array(linked, "boolean")} if repeats else {}
    table = described_pairs(
        graph, pairs, score=ranking.scores[rows], **ranking.trust(rows), **known
    )
    table.insert(0, "rank", rows + 1)
    if members:
        names = np.array(members, object)
        votes = np.unpackbits(ranking.agreement[:, rows], axis=0, count=len(names)).T > 0
        table["agreeing_members"] = pd.Series((" | ".join(names[v]) for v in votes), dtype=str)
    return table


def described_pairs(graph: Graph, pairs: Ints, **columns: Any) -> pd.DataFrame:
    """`source` and `target`, the given columns, and then what the graph says of each pair."""
    ids = graph.id_values
    columns = {"source": ids[pairs[:, 0]], "target": ids[pairs[:, 1]], **columns}
    if names := graph.names:
        for end, nodes in zip(("source", "target"), pairs.T, strict=True):
            columns[f"{end}_name"] = pd.array([names[node] for node in nodes.tolist()], "str")
    return pd.DataFrame(columns | evidence(graph, pairs))
