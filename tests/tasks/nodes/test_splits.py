import numpy as np
import pytest

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import TEST, TRAIN, UNUSED, VALID
from graphchorus.tasks.nodes.folds import FoldOfNodes
from graphchorus.tasks.nodes.splits import FractionNodes, ListedNodes, PerClassNodes, PublicNodes
from tests.graphs import as_graph, random_graph

SIZES = [200, 60, 9, 1]
LABELS = np.vstack([np.repeat(np.eye(4, dtype=bool), SIZES, axis=0), np.zeros((30, 4), bool)])
GRAPH = as_graph(random_graph(300, 400))


@pytest.mark.parametrize("kind", [FractionNodes(), PerClassNodes()], ids=["fraction", "per_class"])
def test_parts_are_disjoint_labelled_and_follow_the_seed(kind):
    known, test, _ = kind.split(GRAPH, LABELS, seed=0)
    nodes = np.concatenate([known.train.nodes, known.valid.nodes, test.nodes])
    assert sorted(nodes) == list(range(270))
    assert np.array_equal(test.membership, LABELS[test.nodes])
    assert np.array_equal(test.nodes, kind.split(GRAPH, LABELS, seed=0).test.nodes)
    assert not np.array_equal(test.nodes, kind.split(GRAPH, LABELS, seed=1).test.nodes)


@pytest.mark.parametrize("seed", range(5))
def test_fractions_are_stratified_and_every_class_trains(seed):
    known, test, _ = FractionNodes(train=0.3, valid=0.2).split(GRAPH, LABELS, seed)
    assert (len(known.train), len(known.valid), len(test)) == (81, 54, 135)
    trained = known.train.membership.sum(axis=0)
    assert np.abs(trained - 0.3 * np.array(SIZES)).max() <= 2
    assert trained.min() == 1


@pytest.mark.parametrize(("labelled", "sizes"), [(60, [36, 12, 12]), (270, [189, 27, 54])])
def test_a_fold_validates_on_a_larger_share_of_few_labels(labelled, sizes):
    labels = LABELS & (np.arange(300) < labelled)[:, None]
    assert [*map(len, FoldOfNodes(fold=0).divide(GRAPH, labels, 0))] == sizes


def test_a_small_class_keeps_half_of_its_nodes_from_training():
    known, test, _ = PerClassNodes(train=20, valid=50, test=100).split(GRAPH, LABELS, 0)
    assert known.train.membership.sum(axis=0).tolist() == [20, 20, 4, 1]
    assert (len(known.valid), len(test)) == (50, 100)


def test_seeds_take_the_public_splits_in_turn_and_a_class_of_test_nodes_stays_unseen():
    parts = np.array([[TEST, TRAIN, VALID, UNUSED], [TRAIN, TRAIN, TEST, TEST]])
    graph = as_graph(random_graph(4, 3), public_splits=parts)
    labels = np.eye(3, dtype=bool)[[0, 1, 2, 1]]
    known, test, columns = PublicNodes().split(graph, labels, seed=2)
    assert known.train.membership.tolist() == [[True, False]]
    assert (test.classes.tolist(), columns.tolist()) == ([2], [1, 2, 0])
    assert PublicNodes().split(graph, labels, seed=1).test.nodes.tolist() == [2, 3]


def test_unlisted_nodes_train_and_a_node_listed_twice_is_refused(tmp_path):
    (test := tmp_path / "test.csv").write_text("id\nn5\nn201\n")
    known, tested, _ = ListedNodes(test=test).split(GRAPH, LABELS, 0)
    assert (len(known.train), len(known.valid), tested.nodes.tolist()) == (268, 0, [5, 201])
    with pytest.raises(InputError, match="'n5' is listed in two"):
        ListedNodes(test=test, valid=test).split(GRAPH, LABELS, 0)


def test_the_public_test_nodes_can_be_spared():
    parts = np.where(np.arange(300) % 3, TRAIN, TEST)[None]
    sparing = PerClassNodes(spare_public_test=True)
    known, test, _ = sparing.split(as_graph(GRAPH, public_splits=parts), LABELS, 0)
    nodes = np.concatenate([known.train.nodes, known.valid.nodes, test.nodes])
    assert sorted(nodes) == [node for node in range(270) if node % 3]
    with pytest.raises(InputError, match="no public split"):
        sparing.split(GRAPH, LABELS, 0)
