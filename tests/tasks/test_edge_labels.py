"""Labels of edges by name: of a signed network, of listed pairs, and from a saved model."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import graphchorus as gc
from graphchorus.cli import main
from tests.workflow.harness import Folder


def ratings(crooks=15):
    """Of 100 traders, the first few are distrusted by nearly all."""
    rng = np.random.default_rng(0)
    pairs = np.unique(rng.integers(100, size=(1300, 2)), axis=0)
    table = pd.DataFrame(pairs[pairs[:, 0] != pairs[:, 1]], columns=["source", "target"])
    trusted = (table["target"] >= crooks) ^ (rng.random(len(table)) < 0.05)
    return table.assign(weight=np.where(trusted, 1, -10))


def signed(table):
    return gc.read_graph(table, directed=True, negative_weights="sign")


@pytest.fixture(scope="module")
def model():
    return gc.fit(signed(ratings()[:-100]), "edge_labels")


def test_the_sign_is_the_label_and_the_size_of_a_weight_is_dropped():
    graph = signed(table := ratings())
    assert graph.edge_classes == ["negative", "positive"]
    assert graph.edge_labels[:, 0].sum() == (table["weight"] < 0).sum()
    assert (graph.weights == 1).all()
    headed = gc.read_graph(table.assign(sign=np.sign(table.pop("weight"))), directed=True)
    assert (headed.edge_labels[:, headed.edge_classes.index("-1")] == graph.edge_labels[:, 0]).all()


def test_every_edge_and_any_pair_gets_its_label(model):
    edges, later = model.predict_edges(), ratings()[-100:]
    assert [*edges] == ["source", "target", "label", "confidence", "known_label"]
    assert ((edges["label"] == "negative") == (edges["target"] < 15)).mean() > 0.97
    right = edges["label"] == edges["known_label"]
    assert edges["confidence"].mean() == pytest.approx(right.mean(), abs=0.03)
    found = model.label_pairs(later)
    assert found["target"].tolist() == later["target"].tolist()
    assert ((found["label"] == "negative") == (found["target"] < 15)).mean() > 0.95
    assert (found["known_label"] == "").all()
    assert_frame_equal(model.label_pairs(later[:9]), found[:9])
    carried = model.with_graph(signed(ratings())).label_pairs(later)
    assert (carried["label"] == found["label"]).mean() > 0.95
    assert ((carried["known_label"] == "negative") == (later["weight"] < 0).to_numpy()).all()


def test_no_edges_answer_rests_on_its_own_label():
    table = ratings().assign(weight=lambda t: np.random.default_rng(1).choice([-1, 1], len(t)))
    edges = gc.fit(signed(table), "edge_labels").predict_edges()
    assert (edges["label"] == edges["known_label"]).mean() == pytest.approx(0.5, abs=0.05)


def test_an_embedder_labels_pairs_that_are_no_edges():
    model = gc.fit(signed(ratings()[:-100]), "edge_labels", "spectral", dimensions=4)
    assert model.label_pairs(ratings()[-100:])["confidence"].between(0.5, 1).all()


def test_a_run_writes_the_labels_and_a_model_that_gives_them_again(tmp_path, capsys):
    ratings()[:-5].to_csv(tmp_path / "ratings.csv", index=False)
    ratings()[-5:].to_csv(tmp_path / "asked.csv", index=False, columns=["source", "target"])
    keys = {"directed": True, "negative_weights": "sign", "pairs": "asked.csv"}
    study = {
        "datasets": {"r": {"edges": "ratings.csv", **keys}},
        "experiments": {"signs": {"task": "edge_labels", "methods": ["boosted_edges"], "seeds": 1}},
    }
    Folder(tmp_path).run(study, cores=1)
    report = tmp_path / "reports/study/r"
    for options, file in (
        ([], "predicted_edge_labels"),
        (["--pairs", "asked.csv"], "labelled_pairs"),
    ):
        options[1:] = [str(tmp_path / name) for name in options[1:]]
        main(["predict", str(report / "models/signs.model"), *options])
        assert capsys.readouterr().out == (report / f"{file}.csv").read_text()
