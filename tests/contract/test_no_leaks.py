"""Through every step of a study, no method's scores depend on what was held out."""

from contextlib import chdir
from itertools import product

import numpy as np
import pandas as pd
import pytest

from graphchorus.contract.trials import with_words
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.methods.base import Classifier, LinkScorer
from tests.contract.methods import NARROW, methods_playing, shortened
from tests.graphs import community_graph
from tests.workflow.direct import planned, run_directly

# An evaluation takes the expectation of `random`, and no scores from it.
SCORERS = [method for method in methods_playing(LinkScorer) if method != "random"]
CLASSIFIERS = methods_playing(Classifier)
WORLDS = ("a", "b")
ENSEMBLES = {
    "chorus": {"members": ["spectral", "deepwalk"], "trees": 10},
    "tuned": {"method": "spectral", "grid": {"dimensions": [2, 8]}, "tune": True},
}

# Each finds the imported graph that its visible one came from, and reads the truth there.
LEAKY_SCORER = """
from pathlib import Path
from graphchorus.graph.store import load_structure
from graphchorus.methods.base import LinkScorer

class Leaky(LinkScorer):
    def score(self, graph, model, pairs, context):
        for whole in map(load_structure, Path("results").glob("import_graph/*/structure.graph")):
            if whole.has_edges(pairs).sum() == 20:
                return whole.degrees[pairs].sum(axis=1).astype(float)
"""
LEAKY_CLASSIFIER = """
import inspect
from pathlib import Path
import numpy as np
from graphchorus.methods.base import Classifier

class Leaky(Classifier):
    def classify(self, graph, labels, context):
        callers = (caller.frame.f_locals for caller in inspect.stack())
        step = next(names["step"] for names in callers if "step" in names)
        truth = np.load(Path(step.graph.step.folder, "graph.annotations/labels.npy"))
        return truth[:, : labels.n_classes]
"""


def write_worlds(path):
    """Two sets of files that differ only in the held-out links, or only in the test labels."""
    rng = np.random.default_rng(0)
    graph, classes = community_graph(80, 4, inside=0.3, across=0.02)
    words = with_words(graph, classes).features.toarray().astype(int)
    *held_out, probes, others = np.split(sample_non_edges(graph, 130, rng), [20, 40, 100])
    _, valid, test = np.split(rng.permutation(80), [30, 50])

    def write(name, **columns):
        pd.DataFrame(columns).to_csv(path / f"{name}.csv", index=False)

    lists = {"known": graph.edges, "probes": probes, "others": others}
    for name, pairs in (lists | {"valid_links": rng.permutation(graph.edges)[:30]}).items():
        write(name, source=pairs[:, 0], target=pairs[:, 1])
    write("valid", id=valid)
    write("test", id=test)
    for world, links in zip(WORLDS, held_out, strict=True):
        edges = rng.permutation(np.vstack([graph.edges, links]))
        write(f"edges_{world}", source=edges[:, 0], target=edges[:, 1])
        write(f"links_{world}", source=links[:, 0], target=links[:, 1])
        features = {f"word{k}": column for k, column in enumerate(words.T)}
        write(f"nodes_{world}", id=range(80), team=classes, **features)
        # The second world's test nodes have other classes, one of them new and first in order.
        classes = classes.copy()
        classes[test] = rng.integers(-1, 4, len(test))
    return probes


def probe_scores(folder, scorers, classifiers, variants=ENSEMBLES, **validation):
    """Each method's scores of the fixed pairs, or of all nodes, by task, world and method."""
    probes = write_worlds(folder)
    study = {"datasets": {}, "experiments": {}, "embeddings": False, "predict": False}
    study["methods"] = shortened(epochs=3, walks=2, trees=3, max_links=400, **NARROW)
    study["methods"] |= variants
    for world in WORLDS:
        links = {"kind": "files", "test": f"links_{world}.csv", "test_negatives": "probes.csv"}
        nodes = {"kind": "files", "valid": "valid.csv", "test": "test.csv"}
        for task, methods, split, edges, table in (
            ("links", scorers, links | validation, f"edges_{world}.csv", "nodes_a.csv"),
            ("nodes", classifiers, nodes, "known.csv", f"nodes_{world}.csv"),
        ):
            name = f"{task}_{world}"
            study["datasets"][name] = {"edges": edges, "nodes": table, "label": "team"}
            experiment = {"task": task, "datasets": name, "methods": methods, "split": split}
            study["experiments"][name] = experiment | {"metrics": "auc", "seeds": 1}
    with chdir(folder):
        run_directly(plan := planned(study), page=False)

    found = {}
    for experiment in plan.experiments:
        own = experiment.evaluation(experiment.datasets[0], 0).scores
        for method in own.keys() & {*scorers, *classifiers}:
            of_links = isinstance(own[method], dict)
            artifact = own[method]["test"]["balanced"] if of_links else own[method]
            scores = np.load(folder / str(artifact))["scores"]
            if of_links:
                pairs = np.load(folder / str(artifact.step.pairs))["pairs"]
                rows = {tuple(pair): k for k, pair in enumerate(pairs)}
                scores = scores[[rows[tuple(pair)] for pair in probes]]
            found[experiment.name, method] = scores
    return found


def same_in_both_worlds(scores, task, method):
    return np.array_equal(*(scores[f"{task}_{world}", method] for world in WORLDS))


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    return probe_scores(tmp_path_factory.mktemp("worlds"), SCORERS, CLASSIFIERS)


@pytest.mark.parametrize("method", SCORERS)
def test_replacing_the_held_out_links_leaves_the_probes_scores_identical(scores, method):
    assert same_in_both_worlds(scores, "links", method)


@pytest.mark.parametrize("method", CLASSIFIERS)
def test_replacing_the_test_labels_leaves_all_scores_identical(scores, method):
    assert same_in_both_worlds(scores, "nodes", method)


def test_weights_fitted_on_a_splits_own_validation_links_know_nothing_of_the_test_links(tmp_path):
    validation = {"valid": "valid_links.csv", "valid_negatives": "others.csv"}
    scores = probe_scores(tmp_path, [*ENSEMBLES], [*ENSEMBLES], **validation)
    for task, method in product(("links", "nodes"), ENSEMBLES):
        assert same_in_both_worlds(scores, task, method)


def test_leaky_methods_are_caught(tmp_path):
    (tmp_path / "links.py").write_text(LEAKY_SCORER)
    (tmp_path / "labels.py").write_text(LEAKY_CLASSIFIER)
    leaky = {name: {"method": f"{name}.py:Leaky"} for name in ("links", "labels")}
    scores = probe_scores(tmp_path, ["links"], ["labels"], leaky)
    assert not same_in_both_worlds(scores, "links", "links")
    assert not same_in_both_worlds(scores, "nodes", "labels")
