"""Predicted links by name, with their evidence."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from graphchorus.common.arrays import Arrays, Ints
from graphchorus.graph.cuts import first_times
from graphchorus.graph.ends import ends_of, mirrored, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.packed_texts import PackedTexts
from graphchorus.io.times import shown_times
from graphchorus.io.vector_tables import side_names
from graphchorus.methods.fitted import Fitted
from graphchorus.tasks.links.evidence import evidence
from graphchorus.tasks.links.ranking import Ranking
from graphchorus.tasks.links.reasons import reasons


def top_links(
    graph: Graph,
    ranking: Ranking,
    members: Sequence[str],
    top: int,
    wanted: Ints | None = None,
    repeats: bool = False,
    rules: Fitted | None = None,
) -> pd.DataFrame:
    """The best links that touch a wanted node, under their ranks among all candidates."""
    rows = np.arange(min(top, len(ranking.scores)))
    if wanted is not None:
        rows = np.flatnonzero(np.isin(ranking.pairs()[:, :2], wanted).any(axis=1))[:top]
    return _ranked(graph, ranking, members, rows, ranking.pairs(rows), repeats, rules)


def repeat_links(
    graph: Graph,
    ranking: Ranking,
    top: int,
    wanted: Ints | None = None,
    rules: Fitted | None = None,
) -> pd.DataFrame:
    """The same of the known links, with how often and when each has occurred."""
    assert graph.rows is not None
    table = top_links(graph, ranking, (), top, wanted, rules=rules)
    pairs = graph.listed_triples if len(ranking.relations) else graph.rows.pairs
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
    rules: Fitted | None = None,
) -> pd.DataFrame:
    """Each wanted node's best links, with it as the source; one without any gets a blank row."""
    rows, pairs = np.arange(len(ranking.scores)), ranking.pairs()
    if not graph.directed or (graph.sides is not None and not rules):
        rows, pairs = (
            rows.repeat(2),
            np.hstack([pairs, mirrored(pairs)]).reshape(-1, pairs.shape[1]),
        )
    sources = pd.Series(pairs[:, 0])
    kept = (sources.isin(wanted) & (sources.groupby(sources).cumcount() < per_node)).to_numpy()
    found = _ranked(graph, ranking, members, rows[kept], pairs[kept], repeats, rules)
    found = found.set_axis(pairs[kept, 0])
    table = found.join(pd.DataFrame(index=wanted), how="right", sort=True)
    table["source"] = _ids_of(graph, table.index.to_numpy())
    if graph.names:
        table["source_name"] = np.array(graph.names, object)[table.index]
    if (sides := side_names(graph)) is not None:
        table["source_side"] = sides[table.index]
    table["no_evidence"] = table["no_evidence"].fillna(True)
    return table.astype({"rank": "Int64", "shared_count": "Int64", "no_evidence": bool})


def _ranked(
    graph: Graph,
    ranking: Ranking,
    members: Sequence[str],
    rows: Ints,
    pairs: Ints,
    repeats: bool,
    rules: Fitted | None,
) -> pd.DataFrame:
    linked = graph.has_edges(source_first(graph, pairs))
    known = {"known_link": pd.array(linked, "boolean")} if repeats else {}
    table = described_pairs(
        graph, pairs, rules, score=ranking.scores[rows], **ranking.trust(rows), **known
    )
    table.insert(0, "rank", rows + 1)
    if members:
        names = np.array(members, object)
        votes = np.unpackbits(ranking.agreement[:, rows], axis=0, count=len(names)).T > 0
        table["agreeing_members"] = pd.Series((" | ".join(names[v]) for v in votes), dtype=str)
    return table


def as_of(table: pd.DataFrame, graph: Graph, listed: Arrays) -> pd.DataFrame:
    """Scored pairs with their times. Evidence stays only where no event comes at or after those."""
    times = listed["times"]
    table["known_link"] = first_times(graph, listed["pairs"]) < times
    for column in (
        table.loc[:, "known_link":].columns[1:].difference(["source_name", "target_name"])
    ):
        table[column] = table[column].convert_dtypes().where(times > graph.times.max())
    table.insert(list(table).index("score"), "time", listed["typed"])
    return table


def _ids_of(graph: Graph, nodes: Ints) -> Any:
    if isinstance(graph.ids, PackedTexts) and not graph.given_ids:
        return pd.array(pa.array(graph.ids).take(nodes), "str")
    return graph.id_values[nodes]


def described_pairs(
    graph: Graph, links: Ints, rules: Fitted | None = None, **given: Any
) -> pd.DataFrame:
    """`source` and `target`, any `relation`, the given columns, and what the graph says of each."""
    pairs = ends_of(links)
    columns = {"source": _ids_of(graph, pairs[:, 0]), "target": _ids_of(graph, pairs[:, 1])}
    if typed := links.shape[1] == 3:
        columns["relation"] = pd.array(np.array(graph.relation_names, object)[links[:, 2]], "str")
    columns |= given
    if names := graph.names:
        for end, nodes in zip(("source", "target"), pairs.T, strict=True):
            columns[f"{end}_name"] = pd.array([names[node] for node in nodes.tolist()], "str")
    found = evidence(graph, pairs)
    if rules and typed:
        columns |= reasons(graph, rules, links)
        found["no_evidence"] &= np.isnan(columns["rule_confidence"])
    return pd.DataFrame(columns | found)
