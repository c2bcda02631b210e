"""SIF and Pajek, where one line can list several edges.

NetworkX has no SIF reader, and its Pajek reader takes every section after the first for edges.
"""

import re
from collections.abc import Iterator

import networkx as nx
import pandas as pd

from graphchorus.common.errors import InputError
from graphchorus.io.reading.graph_files import list_networkx, name_by_label
from graphchorus.io.reading.listing import Listing, declare, declared_roles
from graphchorus.io.reading.opening import check_declared_nodes
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, to_cells


def list_sif(text: str, source: FileSource) -> Listing:
    """Each line holds a node and, unless it is alone, a relation and its targets."""
    path, separator = source.edges, "\t" if "\t" in text else None
    rows, alone = [], []
    for number, line in _lines(text, comment="# "):
        node, *rest = (cell.strip() for cell in line.split(separator))
        if len(rest) == 1:
            raise InputError(f"{path}, line {number}: the relation {rest[0]!r} has no target.")
        rows += [(number, node, target, rest[0]) for target in rest[1:] if target]
        alone += [] if rest else [node]
    cells = pd.DataFrame(rows, columns=range(4)).set_index(0).apply(to_cells)
    table = Table(path, cells, "SIF", {1: "source", 2: "target", 3: "relation"})
    roles = declared_roles(table, source)
    directed = bool(source.relation) if source.directed is None else source.directed
    return Listing(roles, directed, bool(source.bipartite), declare(path, alone))


def list_pajek(text: str, source: FileSource) -> Listing:
    graph = nx.MultiDiGraph()
    arcs: list[tuple[int, int, dict[str, str]]] = []
    edges: list[tuple[int, int, dict[str, str]]] = []
    section, row = "", 0
    for number, line in _lines(text, comment="%"):
        words = [quoted or plain for quoted, plain in re.findall(r'"([^"]*)"|(\S+)', line)]
        links = edges if section.startswith("*edges") else arcs
        try:
            if words[0].startswith("*"):
                section, row = words[0].lower(), 0
                if section == "*vertices" and len(graph):
                    break  # A project file goes on with partitions and vectors.
                if section == "*vertices":
                    _declare_vertices(graph, [int(word) for word in words[1:3]], source)
            elif section == "*vertices":
                graph.nodes[_vertex(graph, words[0])]["label"] = "".join(words[1:2])
            elif section in ("*arcs", "*edges"):
                words = words[words[0].endswith(":") :]  # `2:` is the number of a relation.
                drawn = not words[2:] or re.fullmatch(r"(?i)(?!nan|inf)[a-z]+|\[.*", words[2])
                weight = {} if drawn else {"weight": words[2]}
                links.append((_vertex(graph, words[0]), _vertex(graph, words[1]), weight))
            elif section in ("*arcslist", "*edgeslist"):
                links += [(_vertex(graph, words[0]), _vertex(graph, v), {}) for v in words[1:]]
            elif section == "*matrix":
                row += 1
                offset = sum(side == 0 for _, side in graph.nodes("bipartite"))
                arcs += [
                    (_vertex(graph, str(row)), _vertex(graph, str(v)), {"weight": word})
                    for v, word in enumerate(words, start=offset + 1)
                    if float(word)
                ]
        except InputError:
            raise
        except (ValueError, IndexError):
            raise InputError(
                f"{source.edges}, line {number}: {line[:80]!r} does not fit Pajek's {section} "
                f"section, with vertices numbered from 1 to {len(graph)}."
            ) from None

    graph.add_edges_from(arcs + edges)
    graph.graph["directed"] = bool(arcs)
    if arcs and source.directed is not False:
        graph.add_edges_from((v, u, attributes) for u, v, attributes in edges)
    return list_networkx(name_by_label(graph), source, "Pajek")


def _declare_vertices(graph: nx.MultiDiGraph, sizes: list[int], source: FileSource) -> None:
    """A second size is that of a two-mode network's first side."""
    check_declared_nodes(source.edges, sizes[0])
    graph.add_nodes_from(range(1, sizes[0] + 1))
    for first_side in sizes[1:]:
        nx.set_node_attributes(graph, {v: int(v > first_side) for v in graph}, "bipartite")


def _vertex(graph: nx.MultiDiGraph, word: str) -> int:
    if int(word) not in graph:
        raise ValueError(word)
    return int(word)


def _lines(text: str, comment: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip() and not line.lstrip().startswith(comment):
            yield number, line.rstrip()
