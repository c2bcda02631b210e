from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.sparse.csgraph import connected_components

from graphchorus.graph.graph import TEST, TRAIN, VALID
from graphchorus.io.builtin import loading
from graphchorus.io.builtin.catalogue import catalogue

pytestmark = pytest.mark.filterwarnings("error")

DOWNLOADED = [name for name, builtin in catalogue().items() if builtin.files]
ISOLATED = {"citeseer": 48, "heart_citeseer": 48, "ns": 128, "grqc": 1, "hepth": 2, "ppi": 30}
ISOLATED |= {"disease_genes": 19} | {name: 10 for name in DOWNLOADED if name.startswith("counties")}


@pytest.fixture(scope="module")
def read(mirror, tmp_path_factory):
    """`read_builtin`, with a temporary folder in place of the user's cache."""
    folder = tmp_path_factory.mktemp("downloads")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "usual_cache", lambda: folder)
        yield cache(loading.read_builtin)


@pytest.mark.parametrize("name", DOWNLOADED)
def test_a_dataset_is_read_as_catalogued(read, name):
    graph = read(name)
    assert graph.stats() == catalogue()[name].stats
    assert (graph.degrees == 0).sum() == ISOLATED.get(name, 0)
    assert len(graph.ids) == graph.n_nodes
    sides = 0 if graph.sides is None else graph.sides
    if graph.relation_names:
        assert graph.ids == sorted(set(graph.ids))
    else:
        assert np.all(np.diff(np.array(graph.ids, int) + sides * graph.n_nodes) > 0)
    if (features := graph.features) is not None:
        assert (features.format, features.dtype) == ("csr", np.float32)
        assert features.shape[0] == graph.n_nodes
    if graph.labels is not None:
        assert graph.labels.dtype == bool
        assert graph.labels.shape == (len(graph.ids), len(set(graph.classes)))


@pytest.mark.parametrize(
    ("name", "components"), [("cora", 78), ("ns", 396), ("enron", 1065), ("usa_airports", 3)]
)
def test_a_graph_has_its_known_components(read, name, components):
    assert connected_components(read(name).adjacency)[0] == components


@pytest.mark.parametrize(
    ("name", "first", "last"), [("wiki_vote", "3", "8297"), ("usa_airports", "10005", "16746")]
)
def test_ids_are_the_numbers_of_the_source_even_with_gaps(read, name, first, last):
    ids = read(name).ids
    assert (ids[0], ids[-1]) == (first, last)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("cora", [351, 217, 418, 818, 426, 298, 180]),
        ("citeseer", [249, 590, 668, 701, 596, 508]),
        ("pubmed", [4103, 7739, 7875]),
        ("dblp", [7920, 5645, 1982, 2169]),
        ("texas", [33, 1, 18, 101, 30]),
    ],
)
def test_classes_have_their_known_sizes(read, name, sizes):
    assert_array_equal(read(name).labels.sum(axis=0), sizes)


@pytest.mark.parametrize(
    ("name", "homophily"),
    [("cora", 0.81), ("citeseer", 0.74), ("pubmed", 0.80), ("dblp", 0.83), ("tolokers", 0.59)],
)
def test_linked_nodes_share_a_class_as_often_as_published(read, name, homophily):
    graph = read(name)
    u, v = graph.edges.T
    assert (graph.labels[u] & graph.labels[v]).sum() / len(u) == pytest.approx(homophily, abs=0.01)


@pytest.mark.parametrize(
    ("name", "splits", "sizes"),
    [
        ("cora", 1, [140, 500, 1000]),
        ("citeseer", 1, [120, 500, 1000]),
        ("pubmed", 1, [60, 500, 1000]),
        ("texas", 10, [87, 59, 37]),
        ("wisconsin", 10, [120, 80, 51]),
        ("actor", 10, [3648, 2432, 1520]),
        ("tolokers", 10, [5879, 2939, 2940]),
    ],
)
def test_public_splits_differ_and_have_their_published_sizes(read, name, splits, sizes):
    parts = read(name).public_splits
    assert len({split.tobytes() for split in parts}) == splits
    for split in parts:
        assert [(split == part).sum() for part in (TRAIN, VALID, TEST)] == sizes


@pytest.mark.parametrize("name", ["cora", "citeseer", "pubmed"])
def test_planetoid_trains_on_twenty_nodes_a_class(read, name):
    graph = read(name)
    assert set(graph.labels[graph.public_splits[0] == TRAIN].sum(axis=0)) == {20}


def test_coras_shuffled_test_rows_reach_their_own_nodes(read):
    graph = read("cora")
    words, labels, tested = graph.features, graph.labels, graph.public_splits[0] == TEST
    typical_words = labels[~tested].T @ words[~tested] / labels[~tested].sum(axis=0)[:, None]
    guesses = (words[tested] @ typical_words.T).argmax(axis=1)
    assert (guesses == labels[tested].argmax(axis=1)).mean() > 0.5


def test_fifteen_of_citeseers_nodes_have_edges_but_no_words_label_or_part(read):
    graph = read("citeseer")
    blank = np.flatnonzero(~graph.labels.any(axis=1))
    assert_array_equal(blank[:8], [2407, 2489, 2553, 2682, 2781, 2953, 3042, 3063])
    assert_array_equal(blank[8:], [3212, 3214, 3250, 3292, 3305, 3306, 3309])
    assert graph.degrees[blank].all()
    assert graph.features[blank].nnz == 0
    assert not np.isin(graph.public_splits[0, blank], [TRAIN, VALID, TEST]).any()


def test_facebooks_circles_overlap_and_hold_their_egos_friends(read):
    graph = read("facebook")
    circles_of_node = graph.labels.sum(axis=1)
    assert ((circles_of_node == 0).sum(), (circles_of_node > 1).sum()) == (1155, 760)
    assert (graph.labels.sum(axis=0) == 1).sum() == 34
    for circle, members in zip(graph.classes, graph.labels.T, strict=True):
        ego = graph.ids.index(circle.partition("/")[0])
        friends = graph.adjacency[[ego]].indices
        assert set(np.flatnonzero(members)) <= {ego, *friends}


@pytest.mark.parametrize(("name", "labels"), [("blogcatalog", 14476), ("ppi", 6640)])
def test_every_label_of_a_multi_label_node_is_kept(read, name, labels):
    assert read(name).labels.sum() == labels


@pytest.mark.parametrize("name", ["brazil_airports", "europe_airports", "usa_airports"])
def test_busier_quartiles_of_airports_have_more_routes(read, name):
    graph = read(name)
    routes = [graph.degrees[members].mean() for members in graph.labels.T]
    assert routes == sorted(routes, reverse=True)


def test_actors_unordered_word_lists_become_binary_rows(read):
    graph = read("actor")
    node = graph.ids.index("4873")
    assert_array_equal(graph.features[[node]].indices, [77, 92, 111, 521, 770])
    assert graph.classes[graph.labels[node].argmax()] == "3"
    assert set(graph.features.data) == {1}


@pytest.mark.parametrize(
    ("name", "triples", "valid", "test"),
    [("umls", 6529, 652, 661), ("hetionet", 38_115 + 755, 121, 151)],
)
def test_a_typed_graph_has_its_published_split(read, name, triples, valid, test):
    graph = read(name)
    assert graph.summary()["edges"] == triples
    assert np.unique(graph.public_links[:, 0], return_counts=True)[1].tolist() == [valid, test]
    assert graph.has_edges(graph.public_links[:, 2:]).all()
