"""What a model answers, and under which ids."""

import uuid
from datetime import date

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import graphchorus as gc
from tests.graphs import bipartite_graph, random_graph
from tests.models import graphs


def frame(graph, **options):
    return gc.read_graph(pd.DataFrame(graph.edges, columns=["source", "target"]), **options)


@pytest.fixture(scope="module")
def model():
    return gc.fit(graphs.earlier(), method="resource_allocation")


def test_a_nodes_links_are_its_best_unlinked_pairs_in_order(model):
    table = model.links_for([150, 101], top=4)
    assert list(table)[:4] == ["source", "rank", "target", "score"]
    assert table[["source", "rank"]].to_numpy().tolist() == [
        [n, k] for n in (150, 101) for k in (1, 2, 3, 4)
    ]
    network = graphs.earlier().to_networkx()
    for node, own in table.groupby("source"):
        pairs = [(node, other) for other in nx.non_neighbors(network, node)]
        exact = {v: score for _, v, score in nx.resource_allocation_index(network, pairs)}
        assert own["score"].tolist() == pytest.approx(sorted(exact.values())[::-1][:4])
        assert own["score"].tolist() == pytest.approx([exact[v] for v in own["target"]])


def test_a_node_with_too_few_candidates_still_gets_its_list():
    rings = nx.disjoint_union(nx.cycle_graph(150), nx.path_graph(2))
    rings.add_node(999)
    model = gc.fit(gc.read_graph(rings), method="katz")
    table = model.links_for([0, 150, 999], top=12)
    assert table.groupby("source")["target"].nunique().tolist() == [12] * 3
    assert not any(
        rings.has_edge(u, v) or u == v for u, v in table[["source", "target"]].to_numpy()
    )
    assert set(table["target"][:2]) == {2, 148}


def test_direction_says_at_which_end_the_node_stands():
    graph = random_graph(40, 200, directed=True)
    model = gc.fit(frame(graph, directed=True), method="reciprocity")
    arcs = set(map(tuple, graph.edges.tolist()))
    out, into = (model.links_for(3, top=2, direction=way) for way in ("out", "in"))
    assert (set(out["source"]), set(into["target"])) == ({3}, {3})
    for u, v in pd.concat([out, into])[["source", "target"]].to_numpy().tolist():
        assert ((u, v) in arcs, (v, u) in arcs) == (False, True)


def test_the_sides_may_share_ids():
    users, items = bipartite_graph().edges.T
    ratings = pd.DataFrame({"user": users, "item": items - 20})
    model = gc.fit(gc.read_graph(ratings, bipartite=True), method="katz")
    known = set(map(tuple, ratings.to_numpy().tolist()))
    for way, end in (("out", "source"), ("in", "target")):
        table = model.links_for(5, top=3, direction=way)
        assert set(table[end]) == {5}
        assert known.isdisjoint(map(tuple, table[["source", "target"]].to_numpy().tolist()))
        assert model.score_pairs(table)["score"].tolist() == table["score"].tolist()


def test_a_frame_of_pairs_keeps_its_index_and_columns(model):
    pairs = pd.DataFrame({"note": ["x", "y"], "to": [102, 150], "from": [101, 101]}, index=[7, 3])
    table = model.score_pairs(pairs)
    assert (list(table), list(table.index)) == (["note", "target", "source", "score"], [7, 3])
    assert (
        table["score"].tolist()
        == model.score_pairs([("101", "102"), (101.0, 150)])["score"].tolist()
    )


def test_a_frame_of_pairs_is_read_by_the_columns_of_the_graphs_own_edges():
    edges = pd.DataFrame({"boss": [1, 2, 3], "aide": [2, 3, 4]})
    graph = gc.read_graph(edges, source="aide", target="boss", directed=True)
    table = gc.fit(graph, method="jaccard").score_pairs(edges)
    assert table["source"].tolist() == [2, 3, 4]


@pytest.mark.parametrize(
    "name",
    [
        lambda k: k,
        lambda k: 2**70 + k,
        lambda k: f"0{k}",
        lambda k: (k, "a"),
        lambda k: uuid.UUID(int=k),
        lambda k: k + 0.5,
        lambda k: date.fromordinal(730_000 + k),
        lambda k: pd.Timestamp(k, unit="D"),
    ],
    ids=["integers", "huge", "text", "tuples", "uuids", "floats", "dates", "timestamps"],
)
@pytest.mark.parametrize("form", ["networkx", "frame"])
def test_ids_come_back_as_they_went_in(name, form, tmp_path):
    network = nx.relabel_nodes(nx.karate_club_graph(), name)
    edges = (
        network
        if form == "networkx"
        else pd.DataFrame(list(network.edges), columns=["source", "target"])
    )
    model = gc.fit(gc.read_graph(edges), method="spectral", dimensions=2)
    assert set(model.vectors().index) == set(network)
    assert set(model.top_links(5)["source"]) <= set(network)
    assert set(model.links_for([name(3)])["source"]) == {name(3)}
    assert model.score_pairs([(name(1), name(9))])["target"].item() == name(9)
    model.save(tmp_path / "a.model")
    assert set(gc.load(tmp_path / "a.model").vectors().index) == set(network)


def test_integer_ids_fill_integer_columns_and_a_files_ids_are_text(model, tmp_path):
    assert model.top_links(3)["source"].dtype == model.links_for(101)["target"].dtype == np.int64
    graphs.LINKS.to_csv(tmp_path / "links.csv", index=False)
    from_file = gc.fit(gc.read_graph(tmp_path / "links.csv"), method="jaccard")
    assert from_file.links_for(101, top=1)["source"].item() == "101"


def test_every_form_of_a_graph_reads_alike():
    network = nx.karate_club_graph()
    forms = [network, nx.to_pandas_edgelist(network), nx.to_scipy_sparse_array(network)]
    forms += [
        sparse.csr_matrix(forms[-1]),
        gc.read_graph(network).to_pyg(),
        nx.to_pandas_adjacency(network),
    ]
    for form in forms:
        read = gc.read_graph(form).to_networkx()
        assert nx.utils.edges_equal(read.edges(data="weight"), network.edges(data="weight"))
    people = pd.DataFrame({"id": range(34), "club": [club for _, club in network.nodes("club")]})
    for form in forms[:3]:
        assert gc.read_graph(form, nodes=people, label="club").classes == ["Mr. Hi", "Officer"]
    assert gc.read_graph(sparse.csr_array(np.ones((2, 3)))).summary()["second_side"] == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.links_for([]), "at least one node"),
        (lambda m: m.links_for(999), "no node 999"),
        (lambda m: m.links_for(101, top=0), "top: got 0"),
        (lambda m: m.links_for(101, direction="up"), "Choose from: out, in"),
        (lambda m: m.score_pairs([1, 2]), "two ids in each"),
        (lambda m: m.vectors(), "cannot embed nodes"),
        (lambda m: m.with_graph(graphs.LINKS), "Read it with `read_graph`"),
        (lambda m: m.with_graph(gc.read_graph(graphs.LINKS, directed=True)), "`directed: false`"),
        (lambda m: gc.fit(graphs.LINKS), "Read it with `read_graph`"),
        (lambda m: gc.read_graph(graphs.LINKS, label=np.ones(90)), "label: got an array"),
        (lambda m: gc.read_graph(graphs.LINKS, features=np.eye(90)), "give that as `nodes`"),
        (lambda m: gc.read_graph([(1, 2)]), "edges: got a list. Give a path, a NetworkX"),
    ],
)
def test_a_bad_question_gets_a_clear_error(model, call, message):
    with pytest.raises(gc.InputError, match=message):
        call(model)


def test_reprs_are_short_and_users_text_stays_text_in_html():
    network = nx.relabel_nodes(nx.path_graph(2000), lambda k: f"<script>{k}")
    model = gc.fit(graph := gc.read_graph(network), method="jaccard")
    assert repr(model) == "Model(links, jaccard, Graph(2,000 nodes, 1,999 edges))"
    assert "&lt;script&gt;" in graph._repr_html_()
    for html in (graph._repr_html_(), model._repr_html_()):
        assert ("<script>" in html, len(html) < 2000, "2,000" in html) == (False, True, True)
