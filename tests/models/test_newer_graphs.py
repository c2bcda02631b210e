"""Carrying a model to a graph with more edges and new nodes."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

import graphchorus as gc
from graphchorus.graph.features import model_input, own_features
from graphchorus.io.newer_graphs import matched
from tests.models.graphs import LINKS, NEWCOMERS, PEOPLE, earlier, later

TEAMS = PEOPLE.set_index("id")["team"]


@pytest.fixture(scope="module")
def labeller():
    return gc.fit(earlier(), "nodes", effort="quick")


def test_newcomers_get_their_teams_and_are_marked(labeller):
    table = labeller.with_graph(later()).predict_nodes().set_index("id")
    assert table.index[table["new"]].tolist() == NEWCOMERS
    assert table["label"][NEWCOMERS].tolist() == TEAMS[NEWCOMERS].tolist()
    assert len(labeller.predict_nodes()) == 87


def test_on_the_fitted_graph_nothing_changes(labeller):
    again = labeller.with_graph(earlier())
    assert_frame_equal(again.class_scores(), labeller.class_scores(), atol=1e-4)
    linker = gc.fit(earlier(), effort="quick", max_links=100)
    assert_frame_equal(linker.with_graph(earlier()).top_links(), linker.top_links())


def test_a_newcomers_links_lie_in_its_team_and_leave_out_those_that_it_has():
    table = (
        gc.fit(earlier(), effort="quick", max_links=100)
        .with_graph(later())
        .links_for(NEWCOMERS, top=5)
    )
    assert (TEAMS[table["source"]].to_numpy() == TEAMS[table["target"]].to_numpy()).all()
    known = {frozenset(pair) for pair in LINKS.to_numpy().tolist()}
    assert known.isdisjoint(map(frozenset, table[["source", "target"]].to_numpy().tolist()))


def test_a_new_label_counts_as_evidence_for_others_and_never_for_its_own_node():
    model = gc.fit(earlier(), "nodes", "label_propagation")
    chain = pd.concat([LINKS, pd.DataFrame({"source": [900], "target": [901]})])

    def labels(team):
        people = pd.concat([PEOPLE, PEOPLE[:1].assign(id=900, team=team)])
        newer = gc.read_graph(chain, nodes=people, label="team")
        return model.with_graph(newer).class_scores()

    red, blue = labels("red"), labels("blue")
    assert (red["label"][901], blue["label"][901]) == ("red", "blue")
    assert_frame_equal(red.loc[[900]], blue.loc[[900]])


@pytest.mark.parametrize(
    "people", [None, PEOPLE[PEOPLE["id"].isin(NEWCOMERS)]], ids=["none", "new"]
)
def test_old_nodes_that_the_newer_table_lacks_keep_their_features_and_labels(people):
    before = earlier()
    newer = gc.read_graph(LINKS, **{} if people is None else {"nodes": people, "label": "team"})
    graph = matched(newer, before)
    old = graph.origin_nodes >= 0
    assert_array_equal(
        graph.features[old].toarray(), before.features[graph.origin_nodes[old]].toarray()
    )
    assert_array_equal(graph.labels[old], before.labels[graph.origin_nodes[old]])
    ages = graph.features[~old][:, [before.feature_names.index("age")]].toarray().ravel()
    usual = [np.median(before.features[:, [0]].toarray())] * 3
    assert_allclose(ages, usual if people is None else people["age"], rtol=1e-6)


def test_features_are_encoded_and_scaled_as_at_the_fit():
    new = PEOPLE["id"].isin(NEWCOMERS)
    odd = PEOPLE.assign(age=PEOPLE["age"].mask(new, 900), office=PEOPLE["office"].mask(new, "moon"))
    before = earlier()
    graph = matched(later(odd[["office", "id", "age", "team"]].assign(shoe=range(90))), before)
    old = graph.origin_nodes >= 0
    assert_allclose(own_features(graph)[old].toarray(), own_features(before).toarray())
    inputs, fitted = (model_input(each, "l2").matrix for each in (graph, before))
    width = before.features.shape[1]
    assert inputs.shape == (90, fitted.shape[1])
    assert_allclose(inputs[old][:, :width].toarray(), fitted[:, :width].toarray())
    offices = [k for k, name in enumerate(before.feature_names) if name.startswith("office")]
    assert graph.features[~old][:, offices].nnz == 0


def test_a_missing_feature_column_is_named(labeller):
    with pytest.raises(gc.InputError, match="no column 'age'"):
        labeller.with_graph(later(PEOPLE.drop(columns="age")))


def test_it_says_how_much_is_new_and_warns_when_a_refit_is_due(labeller, recwarn):
    changes = labeller.with_graph(later()).changes
    added = int(LINKS.isin(NEWCOMERS).any(axis=1).sum())
    assert (changes.new_nodes, changes.new_edges, changes.lost_edges) == (3, added, 0)
    assert (changes.refit_due, len(recwarn), labeller.changes) == (False, 0, None)
    assert str(changes).startswith("3 of 90 nodes (3%)")
    with pytest.warns(UserWarning, match="not only the added ones. A refit is due."):
        labeller.with_graph(gc.read_graph(LINKS[LINKS.isin(NEWCOMERS).any(axis=1)]))


def test_a_new_class_is_shown_but_neither_predicted_nor_disputed(labeller):
    people = PEOPLE.assign(team=PEOPLE["team"].mask(PEOPLE["id"] < 110, "gold"))
    with pytest.warns(UserWarning, match="new classes"):
        table = labeller.with_graph(later(people)).predict_nodes()
    gold = table[table["known_label"] == "gold"]
    assert (len(gold), set(gold["label"]), gold["disputed"].any()) == (10, {"red"}, False)


def test_several_labels_a_node_are_carried_with_their_threshold():
    people = PEOPLE.assign(team=PEOPLE["team"] + np.where(PEOPLE["team"] == "red", ";warm", ""))
    old, keys = people[~people["id"].isin(NEWCOMERS)], {"label": "team", "label_separator": ";"}
    before = gc.read_graph(LINKS[~LINKS.isin(NEWCOMERS).any(axis=1)], nodes=old, **keys)
    table = gc.fit(before, "nodes", "sgc").with_graph(gc.read_graph(LINKS)).predict_nodes()
    assert table["label"][table["new"]].tolist() == ["red | warm", "green", "blue"]


class Spy(gc.Classifier):
    def classify(self, graph, labels, context):
        SEEN.append((graph, labels))
        scores = np.full((graph.n_nodes, labels.n_classes), 1 / labels.n_classes)
        scores[labels.train.nodes] = labels.train.membership
        return scores


SEEN = []


def test_an_inductive_split_hides_the_test_nodes_and_their_edges_from_training():
    graph = gc.read_graph(LINKS, nodes=PEOPLE, label="team")
    results = gc.evaluate(graph, "nodes", [Spy, "sage_degree"], seeds=1, split={"inductive": True})
    ((seen, labels),) = SEEN
    assert (seen.n_nodes, len(labels.train) + len(labels.valid)) == (72, 72)
    assert (seen.features.shape[0], len(seen.edges) < 0.75 * len(LINKS)) == (72, True)
    scores = results.metrics.query("part == 'test' and metric == 'accuracy'")
    assert scores["value"].min() > 0.85
    with pytest.raises(gc.InputError, match="only a split of nodes"):
        gc.evaluate(graph, "edge_labels", ["deepwalk"], split={"inductive": True})
