import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.tasks.links.eval_pairs import NEGATIVES_PER_LINK, PAIR_SETS, draw_eval_pairs
from graphchorus.tasks.links.splits import ListedLinks, RandomLinks
from tests.graphs import as_graph, bipartite_graph, random_graph

GRAPHS = {
    "weighted": random_graph(weighted=True),
    "directed": random_graph(directed=True),
    "bipartite": bipartite_graph(n_edges=200),
}
every_kind = pytest.mark.parametrize("whole", GRAPHS.values(), ids=GRAPHS)


def split(graph, seed=0, **settings):
    return RandomLinks(**settings).split(as_graph(graph), np.random.default_rng(seed))


def pair_set(pairs):
    return set(map(tuple, pairs.tolist()))


@every_kind
def test_the_views_nest_and_held_out_edges_never_reach_training(whole):
    valid, test = split(whole, test=0.2, valid=0.1).values()
    assert (len(valid.visible.edges), len(valid.positives), len(test.positives)) == (140, 20, 40)
    assert pair_set(test.visible.edges) == pair_set(valid.visible.edges) | pair_set(valid.positives)
    assert pair_set(whole.edges) == pair_set(test.visible.edges) | pair_set(test.positives)
    assert not valid.visible.has_edges(np.vstack([valid.positives, test.positives])).any()
    kept = test.visible.has_edges(whole.edges)
    assert np.array_equal(test.visible.weights, whole.weights[kept])


@every_kind
def test_negatives_are_distinct_non_edges_of_the_whole_graph(whole):
    valid, test = split(whole, test=0.2, valid=0.1).values()
    negatives = np.vstack([valid.negatives, test.negatives])
    assert (len(valid.negatives), len(test.negatives), len(pair_set(negatives))) == (20, 40, 60)
    assert not whole.has_edges(negatives).any()


def test_the_seed_alone_decides_the_test_links():
    whole = GRAPHS["weighted"]
    first, other = (pair_set(split(whole, seed)["test"].positives) for seed in (0, 1))
    assert first == pair_set(split(whole, 0, valid=0.3)["test"].positives) != other


def test_a_connected_split_keeps_every_component_whole():
    whole = random_graph(200, 260)
    views = split(whole, test=0.15, connected=True)
    count = connected_components(whole.adjacency)[0]
    assert connected_components(views["valid"].visible.adjacency)[0] == count
    assert connected_components(split(whole, test=0.15)["valid"].visible.adjacency)[0] > count
    assert (len(views["test"].positives), views["test"].notes) == (39, ())


def test_a_near_tree_gives_what_it_can_and_says_so():
    path = np.column_stack([np.arange(49), np.arange(1, 50)])
    whole = Graph.from_pairs(50, np.vstack([path, [[0, 9], [5, 30], [20, 40]]]))
    test = split(whole, test=0.3, valid=0, connected=True)["test"]
    assert len(test.positives) == 3
    assert "Only 3 of the 16 edges" in test.notes[0]
    with pytest.raises(InputError, match="almost a tree"):
        split(Graph.from_pairs(50, path), connected=True)


def test_a_graph_that_cannot_be_split_or_has_no_negatives_is_refused():
    with pytest.raises(InputError, match="too few"):
        split(random_graph(6, 2))
    whole = random_graph(6, 15)
    with pytest.raises(InputError, match="no links to predict"):
        draw_eval_pairs("balanced", whole, split(whole)["test"], np.random.default_rng(0))


def listed(tmp_path, **lists):
    for key, text in lists.items():
        (tmp_path / f"{key}.csv").write_text(f"source,target\n{text}")
    graph = as_graph(Graph.from_pairs(6, np.array([[0, 1], [1, 2], [2, 3], [3, 4]])))
    files = ListedLinks(**{key: tmp_path / f"{key}.csv" for key in lists})
    return files.split(graph, np.random.default_rng(0))


def test_listed_links_are_hidden_whichever_way_round_and_need_not_be_in_the_edge_file(tmp_path):
    views = listed(tmp_path, test="n1,n0\nn4,n5\n", test_negatives="n5,n0\n", valid="n2,n3\n")
    assert views["test"].positives.tolist() == [[0, 1], [4, 5]]
    assert views["test"].negatives.tolist() == [[0, 5]]
    assert views["test"].visible.edges.tolist() == [[1, 2], [2, 3], [3, 4]]
    assert views["valid"].visible.edges.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"test": "n0,n1\n", "test_negatives": "n2,n1\n"}, "'n1', 'n2' .* is a link"),
        ({"test": "n0,n1\n", "valid": "n1,n0\n"}, "is also a test link"),
        ({"test": ""}, "lists no pair"),
    ],
)
def test_contradictory_lists_are_refused(tmp_path, lists, message):
    with pytest.raises(InputError, match=message):
        listed(tmp_path, **lists)


def eval_pairs(kind, whole):
    view = split(whole, test=0.3)["test"]
    pairs, labels = draw_eval_pairs(kind, whole, view, np.random.default_rng(1))
    return view, pairs, pairs[labels["positives"]], pairs[labels["negatives"]]


@every_kind
@pytest.mark.parametrize("kind", PAIR_SETS)
def test_eval_pairs_hold_the_held_out_links_and_true_non_edges(whole, kind):
    view, pairs, positives, negatives = eval_pairs(kind, whole)
    assert pair_set(positives) == pair_set(view.positives)
    assert not whole.has_edges(negatives.reshape(-1, 2)).any()
    assert len(pair_set(pairs)) == len(pairs)
    assert (pairs[:, 0] != pairs[:, 1]).all()
    if whole.sides is not None:
        assert (whole.sides[pairs] == [False, True]).all()


@pytest.mark.parametrize("kind", PAIR_SETS)
def test_neither_place_nor_orientation_gives_a_link_away(kind):
    whole = random_graph(300, 1500)
    _, pairs, _, _ = eval_pairs(kind, whole)
    assert (pairs[:, 0] < pairs[:, 1]).all()
    places = np.flatnonzero(whole.has_edges(pairs)) / len(pairs)
    assert places.mean() == pytest.approx(0.5, abs=0.05)


@every_kind
def test_a_links_negatives_all_share_one_of_its_ends(whole):
    _, _, positives, negatives = eval_pairs("ranking", whole)
    assert negatives.shape == (len(positives), NEGATIVES_PER_LINK, 2)
    for link, own in zip(positives, negatives, strict=True):
        ends = link[:1] if whole.directed else link
        assert any((own == end).any(axis=1).all() for end in ends)


def test_degree_matched_negatives_have_the_links_degrees():
    view, _, positives, negatives = eval_pairs("degree_matched", random_graph(300, 900))
    wanted, found = (np.sort(view.visible.degrees[p], axis=1) for p in (positives, negatives))
    assert (wanted == found).all(axis=1).mean() > 0.98
