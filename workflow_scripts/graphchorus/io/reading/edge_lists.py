"""Tables of edges: which columns hold the ends and the weights."""

import re
from dataclasses import replace

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.io.reading.header_detection import read_rows, take_headings
from graphchorus.io.reading.headings import edges_have_headings, expect
from graphchorus.io.reading.listing import Listing
from graphchorus.io.reading.matrices import is_matrix, list_matrix
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, quote, simplify
from graphchorus.io.reading.values import are_numbers
from graphchorus.io.reading.vocabulary import (
    END_HEADINGS,
    OTHER_END_HEADINGS,
    ROW_NUMBER_HEADINGS,
    describes_an_edge,
)

_LIKE_ENDS = (
    r"(source|from|src|sender)(_?(id|node))?",
    r"(target|to|dst|dest|destination|recipient|receiver)(_?(id|node))?",
)


def list_table(data: bytes, source: FileSource) -> Listing:
    """An edge list or an adjacency matrix, from text, a workbook or Parquet."""
    named = (source.source, source.target, source.weight, source.time, source.edge_label)
    expected = expect(*named)
    table = read_rows(source.edges, data, source, expected)
    if not len(table):
        raise InputError(f"{table.path} has no rows. It should list an edge on each line.")
    if len(table.positions) < 2:
        raise InputError(
            f"{table.path} has only one column, starting {quote(table.row(0))}, but an "
            "edge has two ends. If an unusual character separates them, set `separator`."
        )
    if source.format == "matrix" or (
        source.format is None and not any(named[:2]) and is_matrix(table, source)
    ):
        return list_matrix(table, source)

    def has_headings(table: Table) -> bool:
        if source.header is not None:
            return source.header
        numbered = [k for end in named[:2] for k in table.positions if str(k) == str(end)]
        ends = numbered if len(numbered) == 2 else table.positions[:2]
        return edges_have_headings(table, expected, ends)

    table = take_headings(table, has_headings, source.comments)
    if not len(table) or len(table.positions) < 2:
        raise InputError(f"{table.path} has no edge below its headings or comments.")
    ends = choose_ends(table, source)
    listing = Listing(table, ends, directed=bool(source.directed), notes=_hints(table, source))
    return listing if source.weight is not None else _with_weight(listing, source)


def choose_ends(table: Table, source: FileSource) -> tuple[int, int]:
    start = None if source.source is None else table.find("source", source.source)
    end = None if source.target is None else table.find("target", source.target)
    if start and start == end:
        raise InputError(f"source and target both name {table.title(start)!r}. They must differ.")
    if start and end:
        return start, end

    remedy = "Set `source` and `target` to the columns of the two ends."
    for known in (END_HEADINGS, OTHER_END_HEADINGS):
        headed = {(start or table.headed(a), end or table.headed(b)) for a, b in known}
        pairs = sorted((a, b) for a, b in headed if a and b and a != b)
        if len(pairs) > 1:
            titles = quote([table.title(k) for pair in pairs for k in pair], most=4)
            raise InputError(f"{table.path} has the columns {titles}. {remedy}")
        if pairs:
            return pairs[0]

    free = [k for k in table.positions if k not in (start, end)]
    if len(table.positions) > 2 and _numbers_the_rows(table, free[0]):
        if table.headings[free[0]]:
            raise InputError(f"{table.path}: {table.title(free[0])!r} counts the rows. {remedy}")
        del free[0]
    unnamed = iter(free)
    ends = start or next(unnamed), end or next(unnamed)
    if table.headings and (doubt := _doubt_ends(table, ends, free)):
        titles = " and ".join(repr(table.title(k)) for k in ends)
        raise InputError(
            f"{table.path}: {titles} would be source and target, but {doubt}. {remedy}"
        )
    return ends


def _doubt_ends(table: Table, ends: tuple[int, int], free: list[int]) -> str | None:
    """What the headings say against ends taken by position. No setting names the `free` columns."""
    words = {k: simplify(table.headings[k]) for k in table.positions}
    if _are_twins(words[ends[0]], words[ends[1]]):
        return None  # Beside gene1 and gene2, a `source` says where the evidence came from.
    spare = [k for k in free if k not in ends and not describes_an_edge(words[k])]
    for k, like_this_end in zip(ends, _LIKE_ENDS, strict=True):
        if k not in free or re.fullmatch(like_this_end, words[k]):
            continue
        if describes_an_edge(words[k]) and len(words) > 2:
            return f"{table.title(k)!r} is headed like a weight, a date or a row's id"
        if spare and words[k] in ROW_NUMBER_HEADINGS and table[k].iloc[:1000].is_unique:
            return f"{table.title(k)!r} could be the rows' own ids"
        for other in free:
            twin = other in spare and _are_twins(words[k], words[other])
            if twin or re.fullmatch(like_this_end, words[other]):
                return f"{table.title(other)!r} is headed like an end that it would not be"
    return None


def _are_twins(first: str, second: str) -> bool:
    """Such as node1 and node2, or gene_a and gene_b."""
    return bool(re.fullmatch(r"(.*)(?:1(.*) \1[2]\2|a \1b)", f"{first} {second}"))


def _numbers_the_rows(table: Table, column: int) -> bool:
    heading = table.headings.get(column)
    if heading is None or simplify(heading) not in ROW_NUMBER_HEADINGS:
        return False
    cells = table[column].iloc[:1000]
    if not cells.str.fullmatch(r"\d{1,15}").all():
        return False
    return heading == "" or bool(np.all(np.diff(cells.to_numpy(np.int64)) == 1))


def _with_weight(listing: Listing, source: FileSource) -> Listing:
    table = listing.edges
    others = {"time": source.time, "edge_label": source.edge_label}
    taken = {*listing.ends, *(table.find(key, name) for key, name in others.items() if name)}
    weight = table.headed("weight", "weight:float", "weight:double", "weight:int")
    if not table.headings and len(table.positions) == 3:
        # If most cells are numbers, the rest are mistakes to report.
        third = table.positions[2]
        weight = third if are_numbers(table[third].iloc[:1000]).mean() > 0.5 else None
    if weight is None or weight in taken or (table[weight] == "").all():
        return listing
    return replace(listing, weight=weight)


def _hints(table: Table, source: FileSource) -> list[str]:
    """What the file says of itself in passing. Only the settings decide."""
    kinds = [table[k].iloc[0] for k, word in table.headings.items() if word.lower() == "type"]
    said = " ".join([table.comments, *kinds]).lower()
    notes = []
    if source.directed is None and re.search(r"\b(directed|asym)\b", said):
        notes.append("The file calls itself directed: set `directed: true` to read it so.")
    if not source.bipartite and re.search(r"\b(bipartite|bip)\b", said):
        notes.append("The file calls itself bipartite: set `bipartite: true` to read it so.")
    return notes
