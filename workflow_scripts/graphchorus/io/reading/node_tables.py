"""The node table: its rows, and which node each one describes."""

import numpy as np

from graphchorus.common.arrays import Bools
from graphchorus.common.errors import InputError
from graphchorus.io.reading.columns import Profile
from graphchorus.io.reading.distinct import encode
from graphchorus.io.reading.header_detection import read_rows, take_headings
from graphchorus.io.reading.headings import named_headings, nodes_have_headings
from graphchorus.io.reading.numbering import KnownIds, locate
from graphchorus.io.reading.opening import open_file
from graphchorus.io.reading.roles import NODE_KEYS, Roles, best_match
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Cells, Table, chunks_of, quote, to_bools
from graphchorus.io.reading.vocabulary import TOTAL_WORDS

FEW_KINDS = 10


def read_node_table(source: FileSource, ids: KnownIds) -> Table:
    """`ids` are those that the file of edges has."""
    assert source.nodes is not None
    named = named_headings(source, [*NODE_KEYS, "features"])
    own = source.model_copy(update={"separator": None, "skip_rows": None})
    table = read_rows(open_file(source.nodes), own, named, ids, of="nodes")
    return take_headings(
        table,
        source.nodes_header,
        lambda top: nodes_have_headings(top, named, ids, all_known=False),
        source.comments,
        ids,
    )


def join_nodes(table: Table, source: FileSource, known: Cells) -> Roles:
    """The table with one row for each node, and its column of ids."""
    if not len(table):
        raise InputError(f"{table.path} has no rows. It should describe a node on each line.")
    roles, ids = Roles(table, source, NODE_KEYS), KnownIds(known)
    if "id" not in roles.columns:
        roles.columns["id"] = best_match(roles.free("id") or roles.profiles, ids).position
        roles.evidence["id"] = "its match with the edges"
    cells = table[column := roles.columns["id"]]
    table.refuse(column, to_bools(cells == ""), "is no id. Fill it in, or remove the row.")
    if not (ids.count(cells.iloc[:100]) or ids.count(cells)):
        raise InputError(
            f"No id in {table.title(column)!r} of {table.path} is a node of {source.edges}: the "
            f"one has {quote(cells.iloc[:4].tolist())} and the other {quote(known[:4].tolist())}. "
            "Give both files the same ids, and set `id` to their column."
        )
    if (last := cells.iloc[-1]).lower() in TOTAL_WORDS and last not in ids:
        table = table.without(np.arange(len(table)) == len(table) - 1, "total")
    if len(encode(chunks_of(table[column]))[0]) < len(table):
        compared = [k for k in table.positions if table.headings.get(k) != ""]
        rows = table.cells[compared].apply(lambda c: c.str.replace(r"\.0+$", "", regex=True))
        table = table.without(to_bools(rows.assign(id=table[column]).duplicated()), "repeated")
        table.refuse(
            column,
            to_bools(table[column].duplicated()),
            "is listed earlier with other values. Keep one row for each node; "
            "several labels go in one cell, such as a|b.",
        )
    roles.table = table
    return roles


def on_second_side(nodes: Roles, edges: Roles, sides: list[Cells]) -> Bools:
    """Which rows describe targets of a bipartite graph, whose ids `sides` holds."""
    table, column, side = nodes.table, nodes.columns["id"], nodes.source.nodes_side
    first, second = (locate(table[column], ids) >= 0 for ids in sides)
    ends = [Profile(edges.table, edges.columns[key]) for key in ("source", "target")]
    kinds = [c.heading.kind or c.heading.noun for c in (*ends, Profile(table, column))]
    if side is not None:
        return np.full(len(table), side == "target")
    if (first & second).any() and kinds[2] and kinds[:2].count(kinds[2]) == 1:
        return np.full(len(table), kinds[2] == kinds[1])
    problem = "is an id on both sides. Set `nodes_side: source` or `nodes_side: target`."
    table.refuse(column, first & second, problem)
    if not (first.any() and second.any()):
        return np.full(len(table), second.any())
    return second | (~first & _resembles_second(table, column, first, second))


def _resembles_second(table: Table, ids: int, first: Bools, second: Bools) -> Bools:
    """By what sets the linked sides apart: a column's few values, its gaps, or how ids begin."""
    signs = [table[ids].str.replace(r"[\d\W_].*", "", regex=True), table[ids].str[:1]]
    signs += [own for k in table.positions for own in (table[k], table[k].eq("").astype(str))]
    votes = np.zeros(len(table), int)
    for sign in signs:
        ours, theirs = set(sign[first].unique()), set(sign[second].unique())
        if ours.isdisjoint(theirs) and len(ours | theirs) <= FEW_KINDS:
            votes += sign.isin(theirs).to_numpy(int) - sign.isin(ours).to_numpy(int)
    return votes > 0
