"""Predicted links by name, with their evidence."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Arrays, Ints, stable_order
from graphchorus.graph.cuts import first_times
from graphchorus.graph.ends import ends_of, mirrored, source_first
from graphchorus.graph.graph import Graph
from graphchorus.io.times import shown_times
from graphchorus.io.vector_tables import side_names
from graphchorus.methods.fitted import Fitted
from graphchorus.tasks.links.evidence import evidence, joined, texts_of
from graphchorus.tasks.links.ranking import Ranking
from graphchorus.tasks.links.reasons import reasons

ROWS_IN_A_PART = 500_000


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
    listed = graph.encode(graph.listed_triples if len(ranking.relations) else graph.rows.pairs)
    codes = graph.encode(ranking.pairs(table["rank"].to_numpy() - 1))
    own = pd.Series(listed).isin(codes).to_numpy()
    events = pd.Series(graph.times[own]).groupby(listed[own]).agg(["size", "max"]).loc[codes]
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
) -> Iterator[pd.DataFrame]:
    """Each wanted node's best links, with it as the source; one without any gets a blank row.

    The table comes in parts, each of some of the nodes.
    """
    both_ways = not graph.directed or (graph.sides is not None and not rules)
    ends = np.column_stack([ranking.sources, ranking.targets][: 1 + both_ways]).ravel()
    order, counts = stable_order(ends), np.bincount(ends, minlength=graph.n_nodes)
    firsts = counts.cumsum() - counts
    parts, sides = -(-len(wanted) * per_node // ROWS_IN_A_PART), side_names(graph)
    for nodes in np.array_split(np.sort(wanted).astype(np.int64), min(parts, len(wanted)) or 1):
        sizes = np.minimum(counts[nodes], per_node)
        places = np.arange(sizes.sum()) + (firsts[nodes] - sizes.cumsum() + sizes).repeat(sizes)
        rows, turned = np.divmod(order[places], 1 + both_ways)
        pairs = np.where(turned[:, None], mirrored(own := ranking.pairs(rows)), own)
        found = _ranked(graph, ranking, members, rows, pairs, repeats, rules).set_axis(pairs[:, 0])
        table = found.join(pd.DataFrame(index=nodes), how="right", sort=True)
        table["source"] = _ids_of(graph, owners := table.index.to_numpy())
        if graph.names:
            table["source_name"] = pd.array(texts_of(graph.names, owners), "str")
        if sides is not None:
            table["source_side"] = sides[owners]
        table["no_evidence"] = table["no_evidence"].fillna(True)
        yield table.astype({"rank": "Int64", "shared_count": "Int64", "no_evidence": bool})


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
        votes = np.unpackbits(ranking.agreement[:, rows], axis=0, count=len(members)) > 0
        table["agreeing_members"] = joined(
            texts_of(members, votes.T.nonzero()[1]), votes.sum(axis=0)
        )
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
    if not graph.given_ids:
        return pd.array(texts_of(graph.ids, nodes), "str")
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
            columns[f"{end}_name"] = pd.array(texts_of(names, nodes), "str")
    found = evidence(graph, pairs)
    if rules and typed:
        columns |= reasons(graph, rules, links)
        found["no_evidence"] &= np.isnan(columns["rule_confidence"])
    return pd.DataFrame(columns | found)
