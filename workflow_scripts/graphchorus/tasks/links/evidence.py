"""What the graph says of each pair, by name, for any number of pairs at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphchorus.common.arrays import Ints
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.packed_texts import PackedTexts
from graphchorus.io.times import shown_times

MOST_NAMED, MOST_REASONS = 5, 3


class Joining(NamedTuple):
    """The nodes between the ends of each pair, in rows that are padded with −1."""

    counts: Ints
    shared: Ints
    """Neighbours of both, those with the fewest links first, since they say the most."""
    near: Ints
    far: Ints
    """Where none is shared, the a and b of paths u – a – b – v, from the a most like v down."""

    @classmethod
    def of(cls, graph: Graph, pairs: Ints, most: int) -> Self:
        from graphchorus.kernels.evidence import joining_nodes

        order, a = np.argsort(pairs[:, 1]), graph.adjacency
        rows = a.indptr.astype(np.int32, copy=False), a.indices.astype(np.int32, copy=False)
        found = joining_nodes(*rows, np.ascontiguousarray(pairs[order], np.int64), most)
        back = np.argsort(order)
        return cls(*(each[back] for each in found))


def evidence(graph: Graph, pairs: Ints) -> dict[str, Any]:
    """The columns that follow a pair's score."""
    counts, shared, near, far = Joining.of(
        graph, turned := source_first(graph, pairs), MOST_NAMED + 1
    )
    mirrored, reverse = turned[:, :1] != pairs[:, :1], graph.has_edges(pairs[:, ::-1])
    columns = {
        "shared_count": counts,
        "shared_neighbours": _cells(graph, shared),
        "paths_of_three": _cells(
            graph, np.where(mirrored, far, near), np.where(mirrored, near, far)
        ),
    }
    if graph.timed:
        between = near if graph.sides is not None else shared
        columns["last_active"] = _cells(
            graph, between, items=_last_active(graph, between[between >= 0])
        )
    found = (counts > 0) | (near[:, 0] >= 0) | reverse | (graph.directed and graph.has_edges(pairs))
    if graph.sides is not None:
        reasons = near[:, :MOST_REASONS]
        if graph.features is not None:
            reasons[~found] = _alike_by_features(graph, turned[~found])
        columns["because_of"], found = _cells(graph, reasons), found | (reasons[:, 0] >= 0)
    elif graph.directed:
        columns["reverse_link"] = pd.array(reverse, "boolean")
    return columns | {"no_evidence": ~found}


def _alike_by_features(graph: Graph, pairs: Ints) -> Ints:
    """The source's own targets whose features are most like this target's, if they are at all."""
    from graphchorus.evaluation.top_lists import ranks_by_source
    from graphchorus.graph.features import own_features, rows_of_length_one
    from graphchorus.methods.vectors import in_batches

    found, (rows, own) = (
        np.full((len(pairs), MOST_REASONS), -1),
        graph.adjacency[pairs[:, 0]].nonzero(),
    )
    if len(rows):
        x, compared = (
            rows_of_length_one(own_features(graph)),
            np.column_stack([own, pairs[rows, 1]]),
        )
        cosines = in_batches(compared, lambda u, v: (x[u] * x[v]).sum(axis=1))
        kept = ((ranks := ranks_by_source(rows, cosines)) < MOST_REASONS) & (cosines > 0)
        found[rows[kept], ranks[kept]] = own[kept]
    return found


def _last_active(graph: Graph, nodes: Ints) -> pa.Array:
    assert graph.rows is not None
    last = np.full(graph.n_nodes, -np.inf)
    for ends in graph.rows.pairs.T:
        np.maximum.at(last, ends, graph.times)
    named, places = np.unique(nodes, return_inverse=True)
    return texts_of(shown_times(graph.rows, last[named]), places)


def _cells(graph: Graph, nodes: Ints, then: Ints | None = None, items: Any = None) -> Any:
    """`a | b | …` from each row of nodes, or `a – x | b – y` with `then`. Names by default."""
    shown, names = nodes >= 0, graph.names or graph.ids
    items = texts_of(names, nodes[shown]) if items is None else items
    if then is not None:
        items = pc.binary_join_element_wise(items, texts_of(names, then[shown]), _text(" – "))
    return joined(pc.if_else(shown.nonzero()[1] < MOST_NAMED, items, _text("…")), shown.sum(axis=1))


def texts_of(texts: Sequence[str], places: Ints) -> pa.Array:
    """A long list is not converted whole for the sake of a few places."""
    if isinstance(texts, PackedTexts) or len(texts) <= len(places):
        return pa.array(texts, pa.large_string()).take(places)
    return pa.array([texts[place] for place in places.tolist()], pa.large_string())


def joined(items: pa.Array, sizes: Ints) -> Any:
    """A column whose cells hold so many of the items each."""
    rows = pa.LargeListArray.from_arrays(np.append(0, sizes.cumsum()), items)
    return pd.array(pc.binary_join(rows, _text(" | ")), "str")


def _text(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())
