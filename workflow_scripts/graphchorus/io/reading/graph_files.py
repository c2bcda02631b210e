"""GraphML, GEXF and GML, read through NetworkX.

NetworkX forgets which end of an undirected edge came first, overwrites some repeated edges and
refuses mixed ones. So each file is handed to it as a directed multigraph, and the direction that
the file declares is applied afterwards.
"""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import networkx as nx
import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.io.reading.listing import Listing, declared_roles
from graphchorus.io.reading.opening import (
    check_columns,
    check_no_entities,
    check_padding,
    parsing,
)
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, quote
from graphchorus.io.reading.typed import as_shown


def list_graphml(data: bytes, source: FileSource) -> Listing:
    with parsing(source.edges, "GraphML"):
        root = _parse_xml(source.edges, data, nx.GraphMLReader.NS_GRAPHML)
        graphs = root.findall("{*}graph")
        if len(graphs) != 1:
            raise InputError(f"{source.edges} holds {len(graphs)} graphs. It should hold one.")
        _declare_keys(root)
        default = str(graphs[0].get("edgedefault") == "directed").lower()
        graphs[0].set("edgedefault", "directed")
        # Groups nest their members, of which NetworkX would read only those drawn with yEd.
        for node in root.iterfind(".//{*}node[{*}graph]"):
            node.set("yfiles.foldertype", "group")
        one_way = [said in ("true", "1") for said in _number_edges(root, "directed", default)]
        graph = nx.parse_graphml(ElementTree.tostring(root), force_multigraph=True)
    return list_networkx(_apply_direction(graph, one_way, source), source, "GraphML")


def list_gexf(data: bytes, source: FileSource) -> Listing:
    with parsing(source.edges, "GEXF"):
        root = _parse_xml(source.edges, data, "http://www.gexf.net/1.2draft")
        default = "undirected"
        for element in root.findall("{*}graph")[:1]:
            default = element.get("defaultedgetype", default)
            element.attrib |= {"defaultedgetype": "directed", "timeformat": "string"}
        for attribute in root.iterfind(".//{*}attribute"):
            _type_as_text(attribute, "type")
        for value in root.iterfind(".//{*}attvalue[@id]"):  # As GEXF 1.0 has it.
            value.attrib.setdefault("for", value.attrib["id"])
        one_way = [said == "directed" for said in _number_edges(root, "type", default)]
        graph = nx.MultiDiGraph(nx.read_gexf(io.BytesIO(ElementTree.tostring(root))))
    numbered = nx.create_empty_copy(graph)
    numbered.add_edges_from((u, v, int(d.pop("id")), d) for u, v, d in graph.edges(data=True))
    return list_networkx(_apply_direction(numbered, one_way, source), source, "GEXF")


def list_gml(text: str, source: FileSource) -> Listing:
    declared = []

    def rewrite(match: re.Match[str]) -> str:
        if match["directed"]:
            declared.append(match["directed"] == "1")
        if match["whole"]:  # NetworkX would read 1e-05 as 1, and a key `e`.
            return f"{match['whole']}.0"
        if match["special"]:  # As igraph spells them.
            return match["special"].upper()
        opening = "graph [ directed 1 multigraph 1 " if match["opening"] else ""
        return (match["kept"] or opening).replace("\n", " ")

    tokens = (
        r'(?P<kept>"[^"]*"|#.*)|(?P<opening>\bgraph\s*\[)'
        r"|\bdirected\s+(?P<directed>\d)|\b(multigraph|key)\s+\d+\b(?!\.)"
        r"|\b(?P<special>NaN|Inf)\b|\b_+(?=[a-zA-Z])"
        r"|(?<![\w.])(?P<whole>\d+)(?=[eE][-+]?\d)"
    )
    with parsing(source.edges, "GML"):
        graph = nx.parse_gml(re.sub(tokens, rewrite, text), label=None)
    graph.graph["directed"] = any(declared[:1])
    return list_networkx(name_by_label(graph), source, "GML")


def name_by_label(graph: nx.MultiDiGraph) -> nx.MultiDiGraph:
    """Nodes under their labels, or under their numbers if labels repeat."""
    labels = {node: str(label).strip() or str(node) for node, label in graph.nodes("label", "")}
    if len(set(labels.values())) < len(labels):
        graph.graph["notes"] = ["Nodes share labels, so their numbers serve as ids."]
        return graph
    for _, attributes in graph.nodes(data=True):
        attributes.pop("label", None)
    return nx.relabel_nodes(graph, labels)


def list_networkx(graph: nx.Graph, source: FileSource, layout: str) -> Listing:
    """The graph's edges and nodes, with a column for each of their attributes."""
    path = source.edges
    ids = {node: str(node).strip() for node in graph}
    if len(set(ids.values())) < len(ids):
        first = {text: node for node, text in ids.items()}
        twins = [text for node, text in ids.items() if first[text] != node]
        raise InputError(f"{path}: several nodes have the id {quote(twins)}. Rename them.")
    edges = list(graph.edges(data=True))
    second = {node for node, side in graph.nodes("bipartite") if side in (1, "1")}
    declared = bool(graph.graph.get("directed", graph.is_directed()))
    crossing = (
        v in second and u not in second if declared else (u in second) != (v in second)
        for u, v, _ in edges
    )
    two_mode = all(crossing) if source.bipartite is None else source.bipartite
    if two_mode and not declared:
        edges = [(v, u, d) if u in second else (u, v, d) for u, v, d in edges]

    ends = {"source": [ids[u] for u, _, _ in edges], "target": [ids[v] for _, v, _ in edges]}
    attributes = [d for _, _, d in edges]
    defaults = graph.graph.get("edge_default", {})
    weighted = source.weight if isinstance(source.weight, str) else "weight"
    for name in {name for d in attributes for name in d if str(name).lower() == weighted.lower()}:
        defaults = {name: 1} | defaults
    table = _tabulate(source, ends, attributes, defaults, layout, "edge")
    nodes = _tabulate(
        source,
        {"id": list(ids.values())},
        [{k: v for k, v in d.items() if k != "bipartite"} for _, d in graph.nodes(data=True)],
        graph.graph.get("node_default", {}),
        layout,
        "node",
    )
    directed = declared if source.directed is None else source.directed
    notes = graph.graph.get("notes", [])
    listing = Listing(declared_roles(table, source), directed, two_mode, nodes, notes=notes)
    if not two_mode:
        return listing
    if both := sorted(set(ends["source"]) & set(ends["target"])):
        raise InputError(
            f"bipartite: {path} has {quote(both)} at both ends of its edges. "
            "Give each node the attribute `bipartite`, 0 or 1, to name its side."
        )
    targets = set(ends["target"])
    on_second = np.array([node in second or text in targets for node, text in ids.items()], bool)
    return replace(listing, sides=(nodes[1][~on_second], nodes[1][on_second]))


def _parse_xml(path: Path, data: bytes, namespace: str) -> ElementTree.Element:
    """In the namespace that NetworkX knows, whichever version the file names."""
    check_no_entities(path, data)
    root = ElementTree.fromstring(data)
    own = root.tag.rpartition("}")[0]
    for element in root.iter():
        prefix, _, name = element.tag.rpartition("}")
        element.tag = f"{{{namespace}}}{name}" if prefix == own else element.tag
    return root


def _number_edges(root: ElementTree.Element, direction: str, default: str) -> Iterator[str]:
    """Give each edge its number as its id, and take away the attribute of its `direction`."""
    for number, edge in enumerate(root.iterfind(".//{*}edge")):
        edge.set("id", str(number))
        yield edge.attrib.pop(direction, default)


def _declare_keys(root: ElementTree.Element) -> None:
    """Declare each GraphML key that is used, and give each element the defaults of `all`."""
    keys = {key.get("id", ""): key for key in root.findall("{*}key")}
    for name in dict.fromkeys(data.get("key", "") for data in root.iterfind(".//{*}data")):
        if name not in keys:
            keys[name] = ElementTree.SubElement(root, root.tag.replace("}graphml", "}key"), id=name)
    for name, key in keys.items():
        if "yfiles.type" not in key.attrib:
            key.attrib = {"attr.name": name, "for": "all"} | key.attrib
            _type_as_text(key, "attr.type")
        if key.get("for") == "all":
            key.set("for", "edge")
            root.append(twin := deepcopy(key))
            twin.attrib |= {"id": f"{name} of nodes", "for": "node"}


def _type_as_text(declaration: ElementTree.Element, field: str) -> None:
    """Cells are read as text, so no type is unknown to NetworkX, and no value breaks one."""
    if declaration.get(field) != "boolean":
        declaration.set(field, "string")


def _apply_direction(
    graph: nx.MultiDiGraph, one_way: Sequence[bool], source: FileSource
) -> nx.MultiDiGraph:
    """In a directed graph, a two-way edge gains its mirror. Edges are keyed by their number."""
    graph.graph["directed"] = any(one_way)
    if any(one_way) and source.directed is not False:
        edges = graph.edges(keys=True, data=True)
        graph.add_edges_from([(v, u, -1 - k, d) for u, v, k, d in edges if not one_way[k]])
    return graph


def _tabulate(
    source: FileSource,
    ids: dict[str, Any],
    attributes: Sequence[Mapping[Any, Any]],
    defaults: Mapping[str, Any],
    layout: str,
    unit: str,
) -> Table:
    columns = dict(ids)
    names = dict.fromkeys([*(name for row in attributes for name in row), *defaults])
    check_columns(source.edges, len(names))
    check_padding(source.edges, len(attributes), len(names), sum(1 + len(r) for r in attributes))
    for name in names:
        values = [row.get(name, defaults.get(name)) for row in attributes]
        # A number that is NaN is no gap, which would let a column of such weights pass as empty.
        values = [
            "nan" if unit == "edge" and v is not None and str(v) == "nan" else v for v in values
        ]
        if not any(isinstance(value, dict) for value in values):  # Those say how to draw it.
            texts = [as_shown(v) if isinstance(v, list | np.ndarray) else v for v in values]
            columns[f"{name} attribute" if name in ids else str(name)] = texts
    return Table.from_columns(source.edges, columns, layout, unit)
