"""Adjacency matrices: as a table, with or without ids on its margins, and as Matrix Market."""

import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.io import mminfo, mmread

from graphchorus.common.arrays import Bools
from graphchorus.common.errors import InputError
from graphchorus.io.reading.listing import Listing, declare, declared_roles
from graphchorus.io.reading.numbering import locate
from graphchorus.io.reading.opening import check_declared_nodes, parsing
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import (
    Cells,
    Table,
    is_among,
    quote,
    simplify,
    to_bools,
    to_cells,
)
from graphchorus.io.reading.values import are_numbers, read_numbers
from graphchorus.io.reading.vocabulary import MISSING_MARKS, Heading, name_both_ends


def is_matrix(table: Table, source: FileSource) -> bool:
    """Whether the first row and the first column hold the same ids. A near miss is refused."""
    height, width = len(table) + bool(table.headings), len(table.positions)
    corner, *across = top = _top_row(table)
    if min(height, width) < 3 or name_both_ends(top):
        return False
    inside = to_cells(table.cells.iloc[1:30, 1:30].to_numpy().ravel())
    if not (are_numbers(inside) | _is_empty(inside)).all():
        return False
    numeric = are_numbers(to_cells(top)).all()
    if height == width:
        down = set(table.cells.iloc[1 - bool(table.headings) :, 0])
        if not numeric and down in ({*across}, {corner, *across[:-1]}) and len(down) == width - 1:
            return True
    unclear = False
    if height == width + 1 or (numeric and height == width):  # An extra row would hold the ids.
        grid = table.cells.to_numpy()[-width:]
        symmetric, hollow = np.array_equal(grid, grid.T), {*grid.diagonal()} <= {"0", "0.0"}
        if width > 4 and (symmetric or {*grid.ravel()} <= {"0", "1"}):
            return True
        words = not are_numbers(to_cells(across)).any()
        unclear = bool((numeric or words) if width > 4 else numeric and (symmetric or hollow))
    if corner == "" and not table.cells.iloc[1:30, 0].str.isdecimal().all():
        if source.bipartite:
            return True
        unclear = True
    if unclear or _could_be_rectangular(table, source):
        raise InputError(
            f"{table.path} could be an adjacency matrix or a list of edges. "
            "Set `format: matrix` or `format: edge_list`."
        )
    return False


def _could_be_rectangular(table: Table, source: FileSource) -> bool:
    """Whether a table of numbers may have a row for each node and a column for each partner."""
    corner, *across = map(simplify, _top_row(table))
    if source.weight or source.time or source.relation or source.is_link or source.edge_label:
        return False
    if any(h.is_usual or h.is_attribute for h in map(Heading.of, across[:200])):
        return False
    if corner and (are_numbers(to_cells(across)).any() or not all(across)):
        return False
    numbered_alike = len({re.sub(r"\d+", "", word) for word in across}) == 1
    signs = bool(source.bipartite) + numbered_alike + (len(across) > 2)
    return signs > 1 and table.cells.iloc[:1000, 0].is_unique


def list_matrix(table: Table, source: FileSource) -> Listing:
    """The non-zero entries. Nodes are named by the margins or, without any, from 1."""
    top = _top_row(table)
    headed = source.header
    if headed is None:
        one_row_over = len(table) == len(top) + 1 == len(set(top)) + 1 and not source.bipartite
        headed = bool(table.headings) or one_row_over or not are_numbers(to_cells(top)).all()
    if headed and not table.headings:
        table = replace(table, cells=table.cells.iloc[1:])
    columns = table.positions
    if not headed:
        down, across = _from_one(len(table)), _from_one(len(columns))
    elif len(columns) == len(table) and all(top) and are_numbers(table[columns[0]]).all():
        down = across = to_cells(top)
    else:
        # R leaves out the corner, which moves the headings one column to the left.
        down, across = table[columns.pop(0)], to_cells(top[1:] if top[-1] else top[:-1])
    for margin in (down, across):
        if len(wrong := margin[margin.duplicated() | (margin == "")]):
            raise InputError(f"{table.path}: the id {wrong.iloc[0]!r} is blank or listed twice.")

    # One long column is read at once, so that any cell can settle the decimal mark for all.
    entries = to_cells(table.cells[columns].to_numpy().ravel()).to_frame(1)
    entries.index = table.cells.index.repeat(len(columns))
    stacked = replace(table, cells=entries, headings={1: "the matrix"})
    values = read_numbers(stacked, 1, source.decimal)
    empty = _is_empty(stacked[1])
    stacked.refuse(1, ~np.isfinite(values) & ~empty, "is not a number.")
    matrix = sparse.coo_array(np.where(empty, 0, values).reshape(len(table), len(columns)))
    layout = f"adjacency matrix, {table.layout}"
    listing = _list_entries(matrix, down, across, source, layout)
    listing.edges.table.skipped.update(table.skipped)
    return listing


def list_matrix_market(text: str, source: FileSource) -> Listing:
    path = source.edges
    data = re.sub(r"^\s*%+MatrixMarket", "%%MatrixMarket", text, flags=re.IGNORECASE).encode()
    data = re.sub(rb"\A(.*) integer ", rb"\1 real ", data)  # SciPy would cut 2.5 to 2.
    with parsing(path, "Matrix Market"):
        height, width, entries, _, field, _ = mminfo(io.BytesIO(data))
        check_declared_nodes(path, max(height, width))
        if entries > len(data):
            raise InputError(f"{path} declares {entries:,} entries, but is too short to hold them.")
        if field == "complex":
            raise InputError(f"{path} holds complex numbers, which cannot be weights.")
        matrix = sparse.coo_array(mmread(io.BytesIO(data + b"\n")))
    implied = {"weight": False} if field == "pattern" else {}
    return list_sparse(matrix, source.model_copy(update=implied), "Matrix Market", first=1)


def list_sparse(matrix: sparse.coo_array, source: FileSource, layout: str, first: int) -> Listing:
    """Nodes are numbered from `first`. A matrix that is not square has two sides."""
    down, across = (to_cells(np.arange(count) + first) for count in matrix.shape)
    if len(down) != len(across) and source.bipartite is None:
        source = source.model_copy(update={"bipartite": True})
    return _list_entries(matrix, down, across, source, layout)


def _list_entries(
    matrix: sparse.coo_array, down: Cells, across: Cells, source: FileSource, layout: str
) -> Listing:
    path = source.edges
    if not source.bipartite:
        if unmatched := sorted(set(down) ^ set(across)):
            raise InputError(
                f"{path}: the matrix has {quote(unmatched)} as a row or a column, but not as both. "
                "If rows and columns are different sets of nodes, set `bipartite: true`."
            )
        entries = matrix.data, (matrix.row, locate(across, down)[matrix.col])
        matrix, across = sparse.coo_array(entries, matrix.shape), down
        if not source.directed:
            matrix = _one_triangle(path, matrix, insist=source.directed is not None)
    columns = {
        "row": down.iloc[matrix.row].reset_index(drop=True),
        "column": across.iloc[matrix.col].reset_index(drop=True),
        "weight": matrix.data.astype(np.float64).astype(str),
    }
    roles = declared_roles(Table.from_columns(path, columns, layout, "entry"), source)
    kinds = bool(source.directed), bool(source.bipartite)
    return Listing(roles, *kinds, nodes=declare(path, down), sides=(down, across))


def _one_triangle(path: Path, matrix: sparse.coo_array, insist: bool) -> sparse.coo_array:
    """Half of a symmetric matrix, whose halves may differ by rounding."""
    square = matrix.tocsr().astype(np.float64)
    if not np.isfinite(square.data).all():
        return matrix  # Its weights are refused with the others.
    if not (abs(square - square.T) - 1e-9 * abs(square) > 0).nnz:
        return sparse.triu(matrix, format="coo")
    if not insist and (matrix.row < matrix.col).any() and (matrix.row > matrix.col).any():
        raise InputError(
            f"{path}: the matrix is not symmetric. Set `directed: true` for edges from rows to "
            "columns, or `directed: false` to merge the two directions."
        )
    return matrix


def _top_row(table: Table) -> list[str]:
    return list(table.headings.values() or table.row(0))


def _from_one(count: int) -> Cells:
    return to_cells(np.arange(1, count + 1))


def _is_empty(cells: Cells) -> Bools:
    return to_bools(cells == "") | is_among(cells.str.lower(), MISSING_MARKS)
