import gzip
import io
from zipfile import ZIP_DEFLATED, ZipFile

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.io import mmwrite

from graphchorus.common.errors import InputError
from graphchorus.io.reading import opening
from graphchorus.io.reading.reader import read_files
from graphchorus.io.reading.source import FileSource
from tests.io.reading.named import features, labels, weights

AWKWARD = ["007", "7", "NA", "1e5", "a b", "O'Neil", "x,y", "é;ü", "<b>&", "=A1", "東京", "a#1"]


def random_graph(seed, directed, ids):
    rng = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(len(ids), 25, seed=seed, directed=directed)
    nx.set_edge_attributes(graph, {edge: rng.uniform(0.1, 9) for edge in graph.edges}, "weight")
    return nx.relabel_nodes(graph, dict(enumerate(ids)))


def frame(graph):
    return nx.to_pandas_edgelist(graph)


def write_matrix_market(graph, path):
    mmwrite(path, nx.to_scipy_sparse_array(graph))


WRITERS = {
    "list.csv": lambda graph, path: frame(graph).to_csv(path),
    "list.tsv.gz": lambda graph, path: frame(graph).to_csv(
        path, sep="\t", header=False, index=False
    ),
    "european.csv": lambda graph, path: frame(graph).to_csv(path, sep=";", decimal=","),
    "list.xlsx": lambda graph, path: frame(graph).replace("=A1", " =A1").to_excel(path, startrow=2),
    "list.parquet": lambda graph, path: frame(graph).to_parquet(path),
    "matrix.csv": lambda graph, path: nx.to_pandas_adjacency(graph).iloc[::-1].to_csv(path),
    "matrix.parquet": lambda graph, path: nx.to_pandas_adjacency(graph).to_parquet(path),
    "graph.mtx": write_matrix_market,
    "graph.net": nx.write_pajek,
    "graph.gml": nx.write_gml,
    "graph.graphml": nx.write_graphml,
    "graph.gexf": nx.write_gexf,
}
DECLARING_DIRECTION = ("graph.net", "graph.gml", "graph.graphml", "graph.gexf")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", WRITERS)
def test_a_random_graph_survives_every_format(tmp_path, name, seed):
    directed = bool(seed % 2)
    ids = [str(k + 1) for k in range(12)] if name == "graph.mtx" else AWKWARD
    original = random_graph(seed, directed, ids)
    WRITERS[name](original, tmp_path / name)
    keys = {"directed": True} if directed and name not in DECLARING_DIRECTION else {}
    graph = read_files(FileSource(edges=tmp_path / name, **keys))

    ends = tuple if directed else frozenset
    assert graph.directed == directed
    assert {ends(pair): weight for pair, weight in weights(graph).items()} == pytest.approx(
        {ends((u, v)): weight for u, v, weight in original.edges(data="weight")}, rel=1e-12
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_random_graph_survives_sif(read, seed):
    original = random_graph(seed, True, AWKWARD)
    lines = ["\t".join([u, "pp", *out] if out else [u]) for u, out in original.adjacency()]
    graph = read("\n".join(lines), suffix=".sif", directed=True)
    assert (set(graph.ids), set(weights(graph))) == (set(original), set(original.edges))


def graphml(body, default="undirected"):
    key = '<key id="w" for="edge" attr.name="weight" attr.type="double"><default>3</default></key>'
    return f'<graphml>{key}<graph edgedefault="{default}">{body}</graph></graphml>'


@pytest.mark.parametrize(
    ("content", "keys", "expected"),
    [
        ("a b\na 0 2\nb 2 0\n", {"format": "matrix"}, {("a", "b"): 2}),
        ("a,b,c\n0,2,0\n2,0,0\n0,0,0\n", {"format": "matrix"}, {("a", "b"): 2}),
        ("gene;a;b\na;;0,5\nb;;\n", {}, {("a", "b"): 0.5}),
        ("%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 2.5", {}, {("1", "2"): 2.5}),
        (",1,2\n1,0,4\n2,4,0\n", {}, {("1", "2"): 4}),
        (",x,y,z\nu,1,0,0\nv,0,0,2\n", {"bipartite": True}, {("u", "x"): 1, ("v", "z"): 2}),
        (
            "*Vertices 3\n*Arcs\n1 2 5\n*Edgeslist\n2 3\n",
            {},
            {("1", "2"): 5, ("2", "3"): 1, ("3", "2"): 1},
        ),
        ("*vertices 3 1\n*edges\n3 1\n", {"bipartite": True}, {("1", "3"): 1}),
        ("*Vertices 2\n1 a\n2 b\n*Matrix\n0 2\n0 0\n", {}, {("a", "b"): 2}),
        (
            "graph [ node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 ] ]",
            {"directed": True},
            {("2", "1"): 1},
        ),
        (
            graphml('<edge source="b" target="a"/><edge source="a" target="b"/>'),
            {},
            {("a", "b"): 3},
        ),
        (graphml('<edge id="e" source="a" target="b"/>' * 2), {}, {("a", "b"): 6}),
        (
            graphml(
                '<edge source="a" target="b" directed="false"/><edge source="b" target="c"/>',
                "directed",
            ),
            {},
            {("a", "b"): 3, ("b", "a"): 3, ("b", "c"): 3},
        ),
        (
            graphml('<node id="g"><graph><edge source="a" target="b"/></graph></node>'),
            {},
            {("a", "b"): 3},
        ),
    ],
)
def test_a_format_follows_its_own_layout(read, content, keys, expected):
    assert weights(read(content, **keys)) == expected


def test_a_workbook_with_several_sheets_needs_their_names(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"id": [1, 2], "team": ["x", "y"]}).to_excel(book, sheet_name="People")
        pd.DataFrame({"from": [1.0], "to": [2.0]}).to_excel(book, sheet_name="Links")
    with pytest.raises(InputError, match="`sheet` to one of 'People', 'Links'"):
        read_files(FileSource(edges=path))
    source = FileSource(edges=path, sheet="Links", nodes=path, nodes_sheet=1, label="team")
    assert labels(read_files(source)) == {"1": ["x"], "2": ["y"]}


def test_parquet_keeps_long_ids_and_spreads_vectors(read):
    long = 2**60 + 1
    edges = pd.DataFrame({"u": [1], "v": [long]}).to_parquet()
    nodes = pd.DataFrame({"x": [[0.5, 1.0], [2.0, 3.0]]}, pd.Index([1, long], name="node"))
    graph = read(edges, nodes.to_parquet())
    assert graph.ids == ["1", str(long)]
    assert features(graph) == {"x[0]": [0.5, 2], "x[1]": [1, 3]}


def test_parquet_keeps_an_index_that_is_stored_as_a_range(read):
    nodes = pd.DataFrame({"y": ["p", "q"]}).rename_axis("id").to_parquet()
    assert labels(read("from,to\n0,1\n", nodes, label="y")) == {"0": ["p"], "1": ["q"]}


def zipped(parts):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


ENTITIES = '<!DOCTYPE g [<!ENTITY a "aaaa">]><graphml>&a;</graphml>'
BANNER = "%%MatrixMarket matrix coordinate pattern general\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"1" * 10**7, mtime=0), "unpacks to more than"),
        (zipped({"[Content_Types].xml": " " * 10**7}), "unpacks to more than"),
        (zipped({"[Content_Types].xml": ENTITIES}), "XML entities"),
        (zipped({"edges.csv": "1,2", "nodes.csv": "1"}), "Unpack it"),
        (zipped({"edges.csv": "1" * 10**7}), "unpacks to more than"),
        (",".join(["n1"] * 99_000), "line 1 has 99,000 cells"),
        ("/* mine */ strict graph {\n a -- b\n}", "DOT"),
        (gzip.compress(b"\x93NUMPY\x01", mtime=0), "NumPy"),
        (BANNER.replace("pattern", "real") + "2 2 1\n1 2 nan\n", "'nan' in 'weight'"),
        ("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 weight NAN ] ]", "'nan'"),
        (ENTITIES, "XML entities"),
        (ENTITIES.encode("utf-16"), "XML entities"),
        (BANNER + "4000000000 4000000000 1\n1 2\n", "declares 4,000,000,000 nodes"),
        (BANNER + "9 9 4000000000\n1 2\n", "declares 4,000,000,000 entries"),
        ("*Vertices 4000000000\n", "declares 4,000,000,000 nodes"),
        (BANNER + "2 2 1\n1 3\n", "not valid Matrix Market"),
        ("*Vertices 2\n*Edges\n1 3\n", "line 3"),
        ("<graphml><graph>", "not valid GraphML"),
        ("graph [ edge [ source 1 target 2 ] ]", "not valid GML"),
        (b"PAR1 PAR1", "not valid Parquet"),
    ],
    ids=lambda value: value if len(value) < 32 else "",
)
def test_a_file_beyond_the_limits_or_its_format_is_refused(read, monkeypatch, content, message):
    monkeypatch.setattr(opening, "ANY_RATIO_BELOW_BYTES", 10**6)
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_files(FileSource(edges=tmp_path))
    with pytest.raises(InputError, match="no such file"):
        read_files(FileSource(edges=tmp_path / "absent.csv"))


@pytest.mark.parametrize("corner", ["user", ""])
@pytest.mark.parametrize("columns", [("m1", "m2", "m3"), ("Alien", "Heat", "Up")])
def test_a_rectangle_of_numbers_is_not_taken_for_a_list(read, corner, columns):
    content = ",".join([corner, *columns]) + "\n1,5,0,0\n2,0,0,4\n"
    with pytest.raises(InputError, match="format: matrix"):
        read(content, bipartite=True)
    graph = read(content, bipartite=True, format="matrix")
    assert weights(graph) == {("1", columns[0]): 5, ("2", columns[2]): 4}


@pytest.mark.parametrize("top", ["user,item,stars", "userId,movieId,rating,timestamp"])
def test_a_list_of_ratings_is_not_taken_for_a_matrix(read, top):
    rest = ",3" * (top.count(",") - 1)
    graph = read(f"{top}\n1,7{rest}\n2,8{rest}\n", bipartite=True)
    assert weights(graph) == {("1", "7"): 1, ("2", "8"): 1}


@pytest.mark.parametrize("size", [3, 5])
def test_a_square_below_numeric_ids_is_not_taken_for_a_list(read, size):
    content = nx.to_pandas_adjacency(nx.path_graph(size), dtype=int).to_csv(index=False)
    expected = {(str(k), str(k + 1)): 1 for k in range(size - 1)}
    if size > 4:
        assert weights(read(content)) == expected
    else:
        with pytest.raises(InputError, match="format: matrix"):
            read(content)
    assert weights(read(content, format="matrix")) == expected


@pytest.mark.parametrize("label", ["tags", 2])
@pytest.mark.parametrize("kind", [int, bool])
def test_whole_vectors_are_features_unless_they_are_the_label(read, kind, label):
    x = np.array([[0, 1], [1, 0]], kind).tolist()
    nodes = pd.DataFrame({"id": ["a", "b"], "tags": [[1, 2], [2, 3]], "x": x}).to_parquet()
    graph = read("from,to\na,b\n", nodes, label=label, label_separator=";")
    assert features(graph) == {"x[0]": [0, 1], "x[1]": [1, 0]}
    assert labels(graph) == {"a": ["1", "2"], "b": ["2", "3"]}


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_multiline_adjacency_list_gives_its_edges_and_lone_nodes(read, delimiter, weighted):
    original = nx.empty_graph(["99"])
    for u, v in nx.petersen_graph().edges:
        original.add_edge(str(u), str(v), **({"weight": u + v} if weighted else {}))
    nx.write_multiline_adjlist(original, file := io.BytesIO(), delimiter)
    graph = read(content := file.getvalue().decode())
    assert nx.utils.nodes_equal(graph.ids, original)
    listed = original.edges(data="weight", default=1)
    assert weights(graph) == {(min(u, v), max(u, v)): weight for u, v, weight in listed}
    assert graph.receipt["edges"]["skipped"] == {"comment": 3, "node": 11}
    with pytest.raises(InputError, match="line 9: expected a neighbour of '0'"):
        read(content.replace(f"\n0{delimiter}3\n", f"\n0{delimiter}4\n"))
