"""Every node that the files mention, numbered, and the rows that mention it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Bools, Ints, Pairs
from graphchorus.io.reading.delimited import QUOTING
from graphchorus.io.reading.listing import Listing
from graphchorus.io.reading.node_tables import join_nodes, on_second_side, read_node_table
from graphchorus.io.reading.numbering import doubt_lookalikes, number
from graphchorus.io.reading.roles import NODE_KEYS, Roles
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Cells, Table, is_among, quote, to_bools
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
    """`nodes` is the node table, if it is read already."""
    table, two_mode = listing.edges.table, listing.bipartite
    columns = [listing.edges.columns[key] for key in ("source", "target")]
    ends = [table[k] for k in columns]
    for k, cells in zip(columns, ends, strict=True):
        blank, problem = to_bools(cells == ""), "is no node. Fill it in, or remove the row."
        if not table.headings and blank[:1].any():
            last = int(blank.argmin()) - 1
            problem += f" If it states a size, set `skip_rows: {cells.index[last]}`."
        table.refuse(k, blank, problem)
    declared = [] if listing.nodes is None else [listing.nodes[1]]

    # `ids` has an entry for each side, and a graph that is not bipartite has just one.
    if two_mode:
        sides = listing.sides or (pd.concat([ends[0].iloc[:0], *declared]), ends[1].iloc[:0])
        numbered = [number(side) for side in zip(ends, sides, strict=True)]
        ids, places = [texts for texts, _ in numbered], [found[0] for _, found in numbered]
    else:
        texts, places = number(ends + declared)
        ids = [texts]

    described, node_of_row = None, np.empty(0, np.int64)
    if source.nodes is not None and nodes is None:
        nodes = read_node_table(source, set(pd.concat(ids).tolist()))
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
    if (broken := everyone[everyone.str.contains("\n")]).size:
        for k in columns if table.unit == "line" else ():
            table.refuse(k, is_among(table[k], broken), f"runs over several lines. {QUOTING}")
    pairs = np.stack([places[0], places[1] + two_mode * len(ids[0])], 1, dtype=np.int64)
    second_side = np.arange(len(everyone)) >= len(ids[0]) if two_mode else None
    notes = [note for side in ids for note in _doubt_ids(side)]
    return NodeIndex(everyone, second_side, pairs, described, node_of_row, notes)


def _doubt_ids(ids: Cells) -> list[str]:
    """Notes on ids that may not be what the user meant."""
    notes = doubt_lookalikes("Ids", ids)
    if marks := ids[is_among(ids.str.lower(), MISSING_MARKS)].tolist():
        notes.append(f"These are read as ids, not as missing values: {quote(marks)}.")
    return notes
