"""Users' own methods, estimators and networks, from Python."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from pandas.testing import assert_frame_equal
from sklearn.ensemble import BaggingClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from torch_geometric.nn import MLP, SGConv

import graphchorus as gc
from graphchorus.contract import trials
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.encoding import decode, encode
from graphchorus.steps.fits import Fits
from graphchorus.testing import check_method
from tests.graphs import community_graph
from tests.models import graphs

SOURCE = """
import graphchorus as gc

class Degrees(gc.LinkScorer):
    power: float = 1

    def score(self, graph, model, pairs, context):
        return graph.degrees[pairs].sum(axis=1) ** self.power
"""


class Shared(gc.LinkScorer):
    power: float = 1

    def score(self, graph, model, pairs, context):
        a = graph.adjacency
        return (a[pairs[:, 0]] * a[pairs[:, 1]]).sum(axis=1) ** self.power


class Net(torch.nn.Module):
    def __init__(self, in_channels, out_channels, hops=1):
        super().__init__()
        self.convolution = SGConv(in_channels, out_channels, K=hops)

    def forward(self, features, edges):
        return self.convolution(features, edges)


@pytest.fixture(scope="module")
def graph():
    return graphs.earlier()


@pytest.fixture(scope="module")
def results(graph):
    methods = [
        "chorus",
        Shared(),
        Shared(power=2),
        "katz",
        {"method": Shared, "grid": {"power": [1, 3]}, "tune": True},
    ]
    return gc.evaluate(graph, methods=methods, seeds=range(2), effort="quick", metrics=["auc"])


def test_an_own_method_is_ranked_tuned_and_weighed_like_any(results):
    listed = {"chorus", "Shared", "Shared(power=2.0)", "katz", "Shared(grid=tuned)"}
    assert listed <= set(results.ranking["method"])
    assert listed - {"chorus"} <= set(results.weights.query("method == 'chorus'")["member"])
    scores = results.metrics.query("part == 'test'").pivot(
        index="seed", columns="method", values="value"
    )
    assert scores["Shared"].tolist() == scores["Shared(power=2.0)"].tolist()
    assert scores["Shared"].min() > 0.6


def test_results_show_their_verdict_and_write_a_report_over_their_own_alone(results, tmp_path):
    headline = results.verdict.splitlines()[1]
    assert (headline in repr(results), len(repr(results)) < 200) == (True, True)
    assert "<table" in results._repr_html_()
    for _ in range(2):
        assert results.write_report(tmp_path / "out").read_text().count("Shared") > 3
    assert headline in (tmp_path / "out/summary.md").read_text()
    (tmp_path / "summary.md").write_text("mine")
    with pytest.raises(gc.InputError, match="choose another folder"):
        results.write_report(tmp_path)
    assert (tmp_path / "summary.md").read_text() == "mine"


def test_a_model_with_an_own_method_loads_only_with_its_class(graph, tmp_path):
    model = gc.fit(graph, members=[Shared(power=2), "jaccard"], max_links=50)
    model.save(tmp_path / "a.model")
    with pytest.raises(gc.InputError, match=r"methods=\[Shared\]"):
        gc.load(tmp_path / "a.model")
    loaded = gc.load(tmp_path / "a.model", methods=[Shared])
    assert_frame_equal(loaded.score_pairs([(101, 103)]), model.score_pairs([(101, 103)]))


def test_a_file_is_read_again_after_an_edit_even_under_a_librarys_name(
    graph, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    scores = []
    for source in (SOURCE, SOURCE.replace("float = 1", "float = 2")):
        (tmp_path / "random.py").write_text(source)
        scores.append(gc.score_pairs(graph, [(101, 103)], "random.py:Degrees")["score"].item())
    assert scores[1] == scores[0] ** 2 > 1


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (SOURCE, "absent.py:Degrees", "There is no file absent.py"),
        (SOURCE, "mine.py:Degree", "no class 'Degree'. It defines: Degrees"),
        (SOURCE + "1 / 0", "mine.py:Degrees", "line 9: ZeroDivisionError"),
        ("class Plain: pass", "mine.py:Plain", "is no method"),
        (SOURCE.replace("def score", "def rate"), "mine.py:Degrees", "must define `score`"),
        (SOURCE.replace(".sum(axis=1)", ""), "mine.py:Degrees", r"shape \(1, 2\), where"),
        (
            SOURCE + "    def fit(self, graph, context): return {'a': {}}",
            "mine.py:Degrees",
            "only NumPy",
        ),
        (SOURCE + "    name: str = 'a'", "mine.py:Degrees", "cannot be called `name`"),
        (SOURCE + "    method: str = 'a'", "mine.py:Degrees", "cannot be called `method`"),
        (SOURCE + "    how: object = len", "mine.py:Degrees", "cannot be saved"),
        (
            SOURCE + "    def fit(self, graph, context): self._graph = graph",
            "mine.py:Degrees",
            "cannot set `self._graph`",
        ),
        (SOURCE, "absent_package.module:Degrees", "No module named"),
    ],
)
def test_a_faulty_file_gets_a_clear_error(graph, tmp_path, monkeypatch, source, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(gc.InputError, match=message):
        gc.score_pairs(graph, [(101, 103)], name)


@pytest.mark.parametrize(
    "head",
    [
        "KNeighborsClassifier",
        {"estimator": "RandomForestClassifier", "n_estimators": 10},
        make_pipeline(MinMaxScaler((-3, 3)), LogisticRegression(class_weight={0: 1, 1: 2})),
        BaggingClassifier(RidgeClassifier(), n_estimators=3),
    ],
    ids=["by name", "with parameters", "a pipeline", "nested"],
)
def test_any_estimator_is_a_head_in_every_task(graph, head, tmp_path):
    method = {"method": "spectral", "dimensions": 3, "head": head}
    for task, metric in (("links", "auc"), ("nodes", "accuracy"), ("edge_labels", "micro_f1")):
        results = gc.evaluate(graph, task, [method], seeds=1, metrics=[metric])
        assert results.ranking["mean"].item() > 0.68
    model = gc.fit(graph, "nodes", method)
    model.save(tmp_path / "a.model")
    table = gc.load(tmp_path / "a.model").with_graph(graphs.later()).predict_nodes()
    assert table["label"][table["new"]].tolist() == ["red", "green", "blue"]


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ({"method": "line", "head": "RandomForestClasifier"}, "has no estimator"),
        ({"method": "line", "head": "Ridge"}, "not a classifier"),
        ({"method": "line", "head": {"estimator": "SVC", "trees": 3}}, "unexpected keyword"),
        ({"method": "line", "head": "cosin"}, "Did you mean 'cosine'"),
        (RidgeClassifier(), "an estimator in `head`"),
        ({"method": "pyg", "act": torch.nn.ELU()}, "cannot be saved"),
        ({"method": "pyg", "model": "GINN"}, "Did you mean 'GIN'"),
        ({"method": "pyg", "model": "GAT", "haeds": 2}, "unexpected keyword argument 'haeds'"),
        ({"method": "pyg", "model": "Node2Vec"}, "is made with `in_channels`"),
    ],
)
def test_a_wrong_adapter_is_refused_before_any_fit(graph, method, message):
    with pytest.raises(gc.InputError, match=message):
        gc.fit(graph, method=method)


@pytest.mark.parametrize(
    "settings",
    [
        *({"model": name} for name in ("GCN", "GraphSAGE", "GIN", "PNA", "EdgeCNN")),
        {"model": "GAT", "heads": 2, "v2": True},
        {"model": Net, "hops": 2},
    ],
    ids=lambda settings: getattr(settings["model"], "__name__", settings["model"]),
)
def test_a_pyg_model_classifies_nodes_and_encodes_links(settings):
    bare, teams = community_graph(300, 3, inside=0.1, across=0.004)
    people = pd.DataFrame({"id": range(300), "team": np.array([*"abc"])[teams]})
    graph = gc.read_graph(bare.adjacency, nodes=people, label="team")
    method = {"method": "pyg", "epochs": 100, "hidden_channels": 16, "dimensions": 16, **settings}
    for task, metric, least in (("nodes", "accuracy", 0.8), ("links", "auc", 0.62)):
        results = gc.evaluate(graph, task, [method], seeds=1, metrics=[metric])
        assert results.ranking["mean"].item() > least


def test_gin_learns_though_its_last_layer_would_have_a_unit_for_each_class():
    graph, gin = gc.read_graph(builtin="planted"), {"method": "pyg", "model": "GIN"}
    assert gc.evaluate(graph, "nodes", [gin], seeds=[102]).ranking["mean"][0] > 0.65


def test_a_model_with_an_own_network_loads_only_with_its_class(graph, tmp_path):
    model = gc.fit(graph, "nodes", "pyg", model=Net, epochs=5)
    model.save(tmp_path / "a.model")
    with pytest.raises(gc.InputError, match=r"methods=\[Net\]"):
        gc.load(tmp_path / "a.model")
    loaded, newer = gc.load(tmp_path / "a.model", methods=[Net]), graphs.later()
    assert_frame_equal(
        loaded.with_graph(newer).class_scores(), model.with_graph(newer).class_scores()
    )


def test_a_sound_method_passes_the_check():
    class Neighbours(gc.Embedder):
        def embed(self, graph, context):
            return graph.adjacency @ context.rng.normal(size=(graph.n_nodes, 64))

    assert check_method(Shared) is check_method(Neighbours()) is None


@pytest.mark.parametrize(
    ("cheat", "check"),
    [
        (lambda pairs, rng: trials.noise().whole.has_edges(pairs), "learns_nothing_from_noise"),
        (lambda pairs, rng: -np.abs(pairs[:, 0] - pairs[:, 1]), "ignores_numbering"),
        (lambda pairs, rng: np.random.default_rng().random(len(pairs)), "is_repeatable"),
        (lambda pairs, rng: np.full(len(pairs), rng.random()), "declares_its_randomness"),
        (lambda pairs, rng: pairs[:, 0] - pairs.mean(), "ignores_its_batch"),
        (lambda pairs, rng: pairs[:, 0] % 3, "ignores_the_order_of_ends"),
    ],
)
def test_a_faulty_scorer_fails_its_check(cheat, check):
    class Faulty(gc.LinkScorer):
        seeded = False

        def score(self, graph, model, pairs, context):
            return cheat(pairs, context.rng)

    with pytest.raises(AssertionError, match=check):
        check_method(Faulty)


def test_rows_for_each_node_fail_the_check_until_they_are_carried(graph):
    class Stale(gc.LinkScorer):
        def fit(self, graph, context):
            a = graph.adjacency
            return {"z": a @ (a @ context.rng.normal(size=(graph.n_nodes, 64)))}

        def score(self, graph, model, pairs, context):
            return (model["z"][pairs[:, 0]] * model["z"][pairs[:, 1]]).sum(axis=1)

    class Carried(Stale):
        def carry(self, graph, fitted, context):
            return {"z": graph.from_origin(fitted["z"])}

    with pytest.raises(AssertionError, match=r"(?s)follows_its_nodes.*answers_for_new.*`carry"):
        check_method(Stale)
    with pytest.raises(gc.InputError, match="its 'z' has an entry for each node"):
        gc.fit(graph, method=Stale).with_graph(graphs.later()).score_pairs([(110, 111)])
    check_method(Carried)


def test_a_classifier_that_fits_the_validation_labels_or_gives_no_shares_fails_its_check():
    class Greedy(gc.Classifier):
        def classify(self, graph, labels, context):
            scores = np.ones((graph.n_nodes, labels.n_classes))
            scores[labels.valid.nodes] += labels.valid.membership
            return scores

    with pytest.raises(AssertionError, match=r"(?s)gives_shares.*fits_no_validation_label"):
        check_method(Greedy)


def test_a_regressor_is_checked_on_numbers():
    class Nearby(gc.Regressor):
        def shown(self, labels):
            return [labels.train]

        def regress(self, graph, labels, context):
            known = np.zeros(graph.n_nodes)
            for part in self.shown(labels):
                known[part.nodes] = part.values
            return known + graph.adjacency @ known / graph.degrees.clip(min=1)

    class Greedy(Nearby):
        def shown(self, labels):
            return [labels.train, labels.valid]

    check_method(Nearby)
    with pytest.raises(AssertionError, match="As a Regressor, fits_no_validation_label"):
        check_method(Greedy)


class Votes(gc.Classifier):
    uses = frozenset({"weights"})

    def classify(self, graph, labels, context):
        votes = graph.adjacency[:, labels.train.nodes] @ labels.train.membership + 0.1
        return votes / votes.sum(axis=1, keepdims=True)


def test_a_classifier_gets_labels_whatever_it_says_that_it_uses(graph):
    table = gc.fit(graph, "nodes", Votes).with_graph(graphs.later()).predict_nodes()
    assert table["label"][table["new"]].tolist() == ["red", "green", "blue"]


def test_a_method_that_writes_to_its_arguments_harms_no_other():
    class Careless(gc.LinkScorer):
        def score(self, graph, model, pairs, context):
            context.rng.shuffle(graph.edges)
            graph.adjacency.data[:] = pairs[:] = 0
            return np.zeros(len(pairs))

    def katz(graph, *others):
        results = gc.evaluate(graph, methods=[*others, "katz"], seeds=1, metrics=["auc"])
        return results.metrics.query("method == 'katz'")["value"].tolist()

    graph = graphs.earlier()
    gc.score_pairs(graph, [(101, 103)], Careless)
    assert np.array_equal(graph.edges, graphs.earlier().edges)
    assert katz(graph, Careless) == katz(graph)


def test_a_method_can_work_in_networkx(graph):
    class Jaccard(gc.LinkScorer):
        def score(self, graph, model, pairs, context):
            return [s for *_, s in nx.jaccard_coefficient(graph.to_networkx(), pairs.tolist())]

    pairs = [(101, 103), (101, 102), (150, 151)]
    assert_frame_equal(*(gc.score_pairs(graph, pairs, each) for each in (Jaccard, "jaccard")))


class Capped(Shared):
    cap: float = float("inf")
    depth: int = None
    members: int = 3


def test_defaults_that_no_config_could_give_survive_a_file_and_a_job(graph, tmp_path):
    gc.fit(graph, method=Capped(power=2)).save(tmp_path / "a.model")
    assert gc.load(tmp_path / "a.model", Capped).fits[0].method == Capped(power=2)
    step = Fits(graph, 0).view.fit(MethodSpec(Capped(power=2), {}))
    assert decode(encode(step)).method == Capped(power=2)


def test_logits_are_refused_as_a_classifiers_scores(graph):
    class Logits(Votes):
        def classify(self, graph, labels, context):
            return np.log(super().classify(graph, labels, context))

    with pytest.raises(gc.InputError, match="Apply a softmax"):
        gc.fit(graph, "nodes", Logits)


def test_classes_of_one_name_are_told_apart_by_their_files(graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sums.py").write_text(SOURCE)
    (tmp_path / "products.py").write_text(SOURCE.replace(".sum(", ".prod("))
    members = ["sums.py:Degrees", {"method": "products.py:Degrees", "power": 2}]
    (model := gc.fit(graph, members=members)).save("a.model")
    loaded = gc.load("a.model", [f"{tmp_path}/products.py:Degrees", "./sums.py:Degrees"])
    pairs = [(101, 103), (110, 150), (120, 121)]
    assert_frame_equal(loaded.score_pairs(pairs), model.score_pairs(pairs))
    with pytest.raises(gc.InputError, match=r"which was products\.py:Degrees"):
        gc.load("a.model", ["sums.py:Degrees"])


@pytest.mark.parametrize("task", ["nodes", "links"])
def test_a_head_that_refuses_its_rows_is_named(graph, task):
    head = {"estimator": "KNeighborsClassifier", "n_neighbors": 5000}
    with pytest.raises(gc.InputError, match=r"head KNeighborsClassifier failed: .*n_neighbors"):
        gc.evaluate(graph, task, [{"method": "spectral", "head": head}], seeds=1)


def test_a_stock_model_that_is_given_as_its_class_loads_without_it(graph, tmp_path):
    gc.fit(graph, "nodes", "pyg", model=MLP, epochs=2).save(tmp_path / "a.model")
    assert gc.load(tmp_path / "a.model").fits[0].method.model == "MLP"
