import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.combiners.el_gnn import ELGNN
from graphchorus.methods.preparations.feature_graph import FeatureGraph
from graphchorus.methods.registry import Registry


def vote(members, edges=(), alike=(), sizes=None, truth=(), **settings):
    """The scores and notes of a vote; `truth` gives the first nodes' validation classes."""
    n_nodes, n_classes = np.shape(members[0])
    sizes = np.array([len(alike)] if sizes is None else sizes)
    graphs = {"pairs": np.reshape(alike, (-1, 2)).astype(int), "sizes": sizes, "thresholds": -sizes}
    inputs = {f"member_{k}": {"scores": np.array(scores)} for k, scores in enumerate(members)}
    valid = Labelled(np.arange(len(truth)), np.eye(n_classes, dtype=bool)[list(truth)])
    labels = KnownLabels(Labelled(valid.nodes[:0], valid.membership[:0]), valid)
    context = Context(np.random.default_rng(0), inputs | {"feature_graph": graphs}, labels)
    graph = Graph.from_pairs(n_nodes, edges, np.arange(len(edges)) + 1.0, directed=True)
    return ELGNN(**settings).fit(graph, context)["scores"], context.notes


def shares(tally):
    return np.divide(tally, np.sum(tally))


@pytest.mark.parametrize(
    ("votes", "tally"),
    [
        ("structure", [2, 4, 4, 3, 3, 4]),
        ("features", [0, 4, 1, 1, 2, 0]),
        ("both", [2, 8, 5, 4, 5, 4]),
    ],
)
def test_the_papers_worked_example_adds_up(votes, tally):
    # Four members judge node 0, its five neighbours in the graph and its two in the feature graph.
    # The example leaves out the node's own votes, so they go to a seventh class.
    verdicts = np.concatenate(
        [[6] * 4, np.repeat(range(6), [2, 4, 4, 3, 3, 4]), np.repeat(range(6), [0, 4, 1, 1, 2, 0])]
    )
    members = np.eye(7)[verdicts.reshape(8, 4).T]
    scores, _ = vote(members, [[0, v] for v in range(1, 6)], [[0, 6], [0, 7]], votes=votes)
    assert_allclose(scores[0], shares([*tally, 4.5]), rtol=1e-6)


def test_a_neighbour_counts_once_in_each_graph_whatever_the_weight_or_direction():
    scores, _ = vote([np.eye(3)], edges=[[0, 1], [1, 0], [2, 0]], alike=[[0, 1]])
    assert_allclose(scores[0], shares([1.5, 2, 1]), rtol=1e-6)


def test_mean_probability_breaks_a_tie():
    scores, _ = vote([[[0.6, 0.4], [0.9, 0.1]], [[0.1, 0.9], [0.4, 0.6]]])
    assert scores.argmax(axis=1).tolist() == [1, 0]


def test_certainty_never_outweighs_one_vote():
    scores, _ = vote([[[1, 0], [0.49, 0.51], [0.49, 0.51]]], edges=[[0, 1], [0, 2]])
    assert scores[0, 1] > scores[0, 0]


# The member is wrong on nodes 0 to 9. The first 20 pairs set them right; the next 20 undo that.
MEMBER = np.eye(2)[[1] * 10 + [0, 0, 1, 1]]
ALIKE = [[u, v] for v in range(10, 14) for u in range(10)]


def test_validation_labels_choose_the_threshold():
    scores, notes = vote([MEMBER], alike=ALIKE, sizes=[0, 20, 40], truth=[0] * 6)
    assert notes == {"threshold": -20, "mean_feature_degree": 40 / 14}
    assert scores[:10].argmax(axis=1).tolist() == [0] * 10


def test_a_validation_node_does_not_choose_its_own_threshold():
    scores, _ = vote([MEMBER], alike=ALIKE, sizes=[0, 20, 40], truth=[0])
    assert scores[:10].argmax(axis=1).tolist() == [1] + [0] * 9


def test_without_validation_labels_the_sparsest_candidate_stands():
    assert vote([MEMBER], alike=ALIKE, sizes=[0, 20, 40])[1]["mean_feature_degree"] == 0


def test_the_feature_graph_is_built_as_asked_and_only_when_it_votes():
    def inputs(**settings):
        entry = {"method": "el_gnn", "members": ["gcn", "deepwalk"], **settings}
        return Registry().spec(entry, Classifier, "method").inputs

    asked = {"similarity": "minkowski", "threshold": 2, "p": 1}
    assert inputs(**asked)["feature_graph"].method == FeatureGraph(**asked)
    assert list(inputs(votes="structure")) == ["member_0", "member_1"]
