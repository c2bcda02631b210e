"""Every node that the files mention, numbered, and the rows that mention it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Bools, Ints, Pairs
from graphchorus.io.reading.delimited import QUOTING
from graphchorus.io.reading.distinct import Codes
from graphchorus.io.reading.listing import Listing
from graphchorus.io.reading.node_tables import join_nodes, on_second_side, read_node_table
from graphchorus.io.reading.numbering import KnownIds, doubt_lookalikes, number
from graphchorus.io.reading.roles import NODE_KEYS, Roles
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Cells, Table, are_filled, is_among, quote
from graphchorus.io.reading.vocabulary import MISSING_MARKS


@dataclass(frozen=True, eq=False)
class NodeIndex:
    ids: Cells
    """Sorted; in a bipartite graph, one side after the other."""
    sides: Bools | None
    pairs: Pairs
    """The nodes of each listed edge."""
    described: Roles | None
    """The node table or, without one, the nodes that the file of edges declares."""
    node_of_row: Ints
    """The node of each of its rows."""
    notes: list[str]


def index_nodes(listing: Listing, source: FileSource, nodes: Table | None) -> NodeIndex:
    """`nodes` is the node table, if it is read already. The listing loses its columns of ends."""
    table, two_mode = listing.edges.table, listing.bipartite
    columns = [listing.edges.columns[key] for key in ("source", "target")]
    for k in columns:
        blank, problem = ~are_filled(table[k]), "is no node. Fill it in, or remove the row."
        if not table.headings and blank[:1].any():
            last = int(blank.argmin()) - 1
            problem += f" If it states a size, set `skip_rows: {table.cells.index[last]}`."
        table.refuse(k, blank, problem)
    ids, places = _number_ends(listing, [table[k] for k in columns])

    described, node_of_row = None, np.empty(0, np.int64)
    if source.nodes is not None and nodes is None:
        nodes = read_node_table(source, KnownIds(*ids))
    if (nodes := listing.described if nodes is None else nodes) is not None:
        described = join_nodes(nodes, source, pd.concat(ids, ignore_index=True))
    elif listing.nodes is not None and (len(listing.nodes.positions) > 1 or source.label):
        described = Roles(listing.nodes, source.model_copy(update={"id": 1}), NODE_KEYS)
    if described is not None:
        side_of_row = np.zeros(len(described.table), bool)
        if two_mode:
            side_of_row = on_second_side(described, listing.edges, ids)
        node_of_row = np.empty(len(side_of_row), np.int64)
        for side in range(len(ids)):
            rows = side_of_row == side
            own = described.table[described.columns["id"]][rows]
            ids[side], (moved, found) = number([ids[side], own])
            node_of_row[rows] = found + side * len(ids[0])
            for end in [side] if two_mode else [0, 1]:
                places[end] = moved[places[end]]

    everyone = pd.concat(ids, ignore_index=True)
    if (broken := everyone[everyone.str.contains("\n", regex=False)]).size:
        for k in columns if table.unit == "line" else ():
            table.refuse(k, is_among(table[k], broken), f"runs over several lines. {QUOTING}")
    table.release(columns)
    places[1] += two_mode * len(ids[0])
    pairs = np.stack(places[:2], 1, dtype=np.int64)
    second_side = np.arange(len(everyone)) >= len(ids[0]) if two_mode else None
    notes = [note for side in ids for note in _doubt_ids(side)]
    return NodeIndex(everyone, second_side, pairs, described, node_of_row, notes)


def _number_ends(listing: Listing, ends: list[Cells]) -> tuple[list[Cells], list[Codes]]:
    """The ids of each side, of which a graph that is not bipartite has one; each end's places."""
    declared = [] if listing.nodes is None else [listing.nodes[1]]
    if not listing.bipartite:
        texts, places = number(ends + declared)
        return [texts], places
    sides = listing.sides or (pd.concat([ends[0].iloc[:0], *declared]), ends[1].iloc[:0])
    numbered = [number(side) for side in zip(ends, sides, strict=True)]
    return [texts for texts, _ in numbered], [found[0] for _, found in numbered]


def _doubt_ids(ids: Cells) -> list[str]:
    """Notes on ids that may not be what the user meant."""
    notes = doubt_lookalikes("Ids", ids)
    if marks := ids[is_among(ids.str.lower(), MISSING_MARKS)].tolist():
        notes.append(f"These are read as ids, not as missing values: {quote(marks)}.")
    return notes
