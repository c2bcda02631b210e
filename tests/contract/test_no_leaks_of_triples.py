"""On a typed graph too, no score depends on what was held out, nor on the other questions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import graphchorus as gc
from graphchorus.steps.given import given
from graphchorus.steps.running import Runner
from graphchorus.workflow.plan import Plan
from tests.tasks.links.families import family_triples

METHODS = {
    "relation_frequency": {},
    "rules": {"max_length": 3},
    "complex": {"epochs": 2},
    "spectral": {"dimensions": 4},
    "chorus": {"members": ["rules", "complex", "spectral"], "max_links": 200, "trees": 5},
}
FACTS = family_triples(families=12, kept=1).sample(frac=1, random_state=0)
KNOWN, VALID, WORLDS = FACTS[:300], FACTS[260:300], (FACTS[300:340], FACTS[340:380])


def scorer(folder, test, validated):
    """Scores in the test view, of triples by name, where `test` is held out."""
    split = {"kind": "files", "test": folder / "test.csv"}
    split |= {"valid": folder / "valid.csv"} if validated else {}
    test.to_csv(split["test"], index=False)
    VALID.to_csv(folder / "valid.csv", index=False)
    graph = gc.read_graph(pd.concat([KNOWN, test]))
    links = {"task": "links", "methods": [*METHODS], "split": split, "seeds": 1}
    study = {"datasets": {"g": {}}, "methods": METHODS, "experiments": {"links": links}}
    plan = Plan(study | {"embeddings": False, "predict": False}, Runner(), given={"g": graph})
    (experiment,), dataset = plan.experiments, plan.datasets["g"]
    view = experiment.holdout(dataset, 0).view("test")

    def scores(method, triples):
        columns = {"source": graph.ids, "target": graph.ids, "relation": graph.relation_names}
        numbers = np.column_stack([[*map(names.index, triples[k])] for k, names in columns.items()])
        planned = view.scores(experiment.specs(dataset)[method], given(pairs=numbers))
        return plan.runner.value(planned)["scores"]

    return scores


@pytest.fixture(scope="module", params=[False, True], ids=["carved", "validated"])
def worlds(request, tmp_path_factory):
    return [scorer(tmp_path_factory.mktemp("world"), test, request.param) for test in WORLDS]


@pytest.mark.parametrize("method", METHODS)
def test_replacing_the_held_out_triples_leaves_every_score_identical(worlds, method):
    first, second = (scores(method, FACTS[300:]) for scores in worlds)
    assert len(np.unique(first)) > 2
    assert_array_equal(first, second)


@pytest.mark.parametrize("method", METHODS)
def test_a_triples_score_does_not_depend_on_its_batch(worlds, method):
    assert_array_equal(worlds[0](method, FACTS[::-7]), worlds[0](method, FACTS)[::-7])
