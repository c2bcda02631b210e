import io
import os
import threading

import numpy as np
import pytest

import graphchorus


@pytest.fixture(scope="module")
def lesmis():
    return graphchorus.read_graph(builtin="lesmis")


def test_an_embedding_is_indexed_by_id_and_follows_its_parameters(lesmis):
    vectors = graphchorus.embed(lesmis, "node2vec", seed=0, dimensions=10, q=2)
    assert (vectors.index.tolist(), vectors.shape) == (lesmis.ids, (77, 10))
    assert vectors.equals(graphchorus.embed(lesmis, "node2vec", seed=0, dimensions=10, q=2))
    assert not vectors.equals(graphchorus.embed(lesmis, "node2vec", seed=1, dimensions=10, q=2))


def test_members_can_be_configured_in_place(lesmis):
    members = [{"method": "deepwalk", "dimensions": 4}, {"method": "line", "dimensions": 6}]
    assert graphchorus.embed(lesmis, "concat", members=members).shape == (77, 10)


def test_pairs_are_scored_by_name_in_the_order_given(lesmis):
    pairs = [("Napoleon", "Valjean"), ("Napoleon", "Cosette")]
    table = graphchorus.score_pairs(lesmis, pairs, "common_neighbours")
    assert table.to_numpy().tolist() == [["Napoleon", "Valjean", 1], ["Napoleon", "Cosette", 0]]


def test_nodes_are_classified_by_name():
    graph = graphchorus.read_graph(builtin="planted")
    table = graphchorus.classify(graph, "sgc")
    assert list(table) == ["label", *(f"score_{name}" for name in graph.classes)]
    assert (table["label"] == np.array(graph.classes)[graph.labels.argmax(axis=1)]).mean() > 0.8


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: graphchorus.embed(g, "gcn"), "gcn cannot embed nodes"),
        (lambda g: graphchorus.embed(g, dimension=3), "Did you mean 'dimensions'"),
        (lambda g: graphchorus.classify(g), "no labels"),
        (lambda g: graphchorus.score_pairs(g, [("Valjean", "Batman")]), "no node 'Batman'. A "),
        (lambda g: graphchorus.score_pairs(g, [("Javert", "valjean")]), "mean 'Valjean'"),
        (lambda g: graphchorus.score_pairs(g, [("Valjean", "Valjean")]), "with itself"),
        (lambda g: graphchorus.score_pairs(g, [("a", "b", "c")]), "two ids in each"),
        (lambda g: graphchorus.embed(g, seed=-1), "seed: got -1"),
        (lambda g: graphchorus.embed(g, device="gpu"), "device: unknown value 'gpu'"),
        (lambda g: graphchorus.read_graph(edges="absent.csv"), "absent.csv"),
    ],
)
def test_a_bad_call_raises_an_input_error(lesmis, call, message):
    with pytest.raises(graphchorus.InputError, match=message):
        call(lesmis)


def test_a_model_is_fitted_once_and_asked_many_times(lesmis, monkeypatch):
    model = graphchorus.fit(lesmis, "links", "spectral", dimensions=8)
    monkeypatch.setattr("graphchorus.methods.embedders.spectral.Spectral.embed", None)
    first, second = (model.score_pairs([("Napoleon", other)]) for other in ("Valjean", "Cosette"))
    assert first["score"].item() != second["score"].item()
    assert model.vectors().shape == (77, 8)
    assert repr(model) == "Model(links, spectral, Graph(77 nodes, 254 edges, weighted))"


def test_a_diverged_method_is_refused_here_too(lesmis, monkeypatch):
    def diverge(self, graph, model, pairs, context):
        return np.full(len(pairs), np.nan)

    monkeypatch.setattr("graphchorus.methods.scorers.jaccard.Jaccard.score", diverge)
    with pytest.raises(graphchorus.InputError, match="jaccard diverged"):
        graphchorus.score_pairs(lesmis, [("Napoleon", "Valjean")], "jaccard")


def test_a_graph_too_small_to_split_can_still_be_embedded_and_scored(tmp_path):
    (tmp_path / "path.csv").write_text("source,target\na,b\nb,c\n")
    path = graphchorus.read_graph(edges=tmp_path / "path.csv")
    assert graphchorus.embed(path, "deepwalk", dimensions=4).shape == (3, 4)
    assert graphchorus.score_pairs(path, [("a", "c")])["score"].item() == 0.5


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_call_shows_a_progress_bar_only_in_a_terminal(lesmis, monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr("graphchorus.common.progress_bar.DELAY", 0)
    monkeypatch.setattr("graphchorus.common.progress.PAUSE", 0)
    graphchorus.embed(lesmis, "deepwalk", walks=1)
    assert ("%|" in stream.getvalue(), "batches of walks" in stream.getvalue()) == (terminal,) * 2


def test_the_bar_appears_during_a_silent_step_on_a_terminal_of_no_size(lesmis, monkeypatch):
    stream, drawn = io.StringIO(), threading.Event()
    stream.isatty, stream.write = lambda: True, lambda text: "%|" in text and drawn.set()
    ends = os.openpty()
    stream.fileno = lambda: ends[1]
    monkeypatch.setattr("sys.stderr", stream)

    class Silent(graphchorus.Embedder):
        def embed(self, graph, context):
            drawn.clear()
            return [[drawn.wait(60)]] * graph.n_nodes

    assert graphchorus.embed(lesmis, Silent)["z0"].all()
    for end in ends:
        os.close(end)


def test_a_failed_run_raises_its_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.yaml").write_text("datasets: {a: {builtin: korra}}")
    with pytest.raises(graphchorus.InputError, match="unknown dataset 'korra'"):
        graphchorus.run("my.yaml")
