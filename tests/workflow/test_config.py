import subprocess
import sys

import pytest

from graphchorus.common.errors import InputError
from graphchorus.workflow.plan import Plan

DATASETS = {"datasets": {"lesmis": {"builtin": "lesmis"}, "planted": {"builtin": "planted"}}}


def experiment(task="links", **keys):
    return {"experiments": {"e": {"task": task, **keys}}}


def variant(**keys):
    return {"methods": {"v": keys}}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"efort": "quick"}, "unknown key 'efort'. Did you mean 'effort'?"),
        ({"effort": "quik"}, "effort: unknown value 'quik'. Did you mean 'quick'?"),
        ({"device": "gpu"}, "device: unknown value 'gpu'"),
        ({"name": "../up"}, "name: '../up' cannot be a name"),
        ({"datasets": {"=1+1": {"builtin": "cora"}}}, "'=1+1' cannot be a name"),
        ({"datasets": {"a": "a.csv"}}, "datasets.a: got 'a.csv', but it should be a mapping"),
        ({"datasets": {"a": {"builtin": "corra"}}}, "datasets.a.builtin: unknown dataset 'corra'"),
        ({"datasets": {"a": {"bultin": "cora"}}}, "Did you mean 'builtin'?"),
        ({"datasets": {"a": {"edge": "a.csv"}}}, "datasets.a: unknown key 'edge'"),
        (
            variant(method="nod2vec"),
            "methods.v: unknown method 'nod2vec'. Did you mean 'node2vec'?",
        ),
        (variant(q=4), "methods.v: unknown method 'v'"),
        (variant(method="node2vec", q=-1), "methods.v.q: got -1, but it should be greater than 0."),
        (variant(method="concat", members=["v"]), "would be among its own members"),
        (variant(method="concat", members=["gcn"]), "methods.v: gcn cannot embed nodes"),
        (variant(method="gcn", tune=True), "methods.v.tune: give the values to try as a grid"),
        (variant(method="gcn", tune={"width": [8]}), "methods.v.tune: give the values to try"),
        (variant(method="gcn", grid={"widht": [8]}, tune=True), "Did you mean 'width'?"),
        (variant(method="gcn", grid={"width": [*range(1, 2000)]}), "more than the limit of 1,000"),
        (variant(method="chorus", members=["kats"]), "methods.v: unknown method 'kats'"),
        (
            variant(method="chorus", members=["v"]) | experiment(methods=["v"]),
            "would be among its own members",
        ),
        (
            variant(method="gcn", grid={"width": [8, 16]}, tune=True)
            | experiment("nodes", methods=["v"], split={"valid": 0}),
            "v is tuned on validation labels, but there are none",
        ),
        (
            {"methods": {"line": {"grid": {"dimensions": [8]}, "tune": True}}}
            | experiment(methods=["concat"]),
            "line is tuned, so it has no one set of vectors",
        ),
        (experiment("edge_labels", methods=["chorus"]), "chorus cannot classify edges"),
        (experiment("link"), "experiments.e.task: unknown value 'link'. Did you mean 'links'?"),
        (experiment(methods=["gcn"]), "experiments.e.methods: gcn cannot score links"),
        (experiment(methods=[]), "experiments.e.methods: the list is empty"),
        (experiment(datasets=["lesmiz"]), "Did you mean 'lesmis'?"),
        (experiment(metrics=["hits10"]), "Did you mean 'hits@10'?"),
        (experiment(metrics=["hits@500"]), "is always 1"),
        (experiment(seeds=0), "experiments.e.seeds: got 0"),
        (experiment(split={"kind": "randm"}), "split.kind: unknown value 'randm'. Did you mean"),
        (experiment(split={"test": 0.9, "valid": 0.1}), "must add up to under 1"),
        (experiment(split={"valid": 0}, metrics=["accuracy"]), "threshold from validation"),
        (experiment(labels="ends"), "experiments.e.labels: a links task has none"),
        (
            experiment("edge_labels", labels="column", methods=["deepwak"]),
            "Did you mean 'deepwalk'",
        ),
        (experiment("nodes", datasets=["lesmis"]), "'lesmis' has no labels"),
        (experiment("edge_labels", datasets=["lesmis"]), "the key `edge_label` names"),
        (experiment("nodes", split={"kind": "public"}), "'planted' has no public split"),
        (experiment("nodes", split={"train": 0.8, "valid": 0.2}), "with some to test"),
    ],
)
def test_a_bad_setting_is_named_with_what_would_work(values, message):
    with pytest.raises(InputError) as error:
        Plan(DATASETS | values)
    assert message in str(error.value)
    assert "\n" not in str(error.value)


def test_by_default_links_are_predicted_everywhere_and_nodes_where_there_are_labels():
    found = {e.name: [dataset.name for dataset in e.datasets] for e in Plan(DATASETS).experiments}
    assert found == {"links": ["lesmis", "planted"], "nodes": ["planted"]}


def test_more_effort_adds_methods_and_seeds():
    efforts = ("quick", "standard", "thorough")
    quick, standard, thorough = (Plan(DATASETS | {"effort": e}).experiments[0] for e in efforts)
    methods = [set(each.specs(each.datasets[0])) for each in (quick, standard, thorough)]
    assert methods[0] < methods[1] < methods[2]
    assert [len(each.seeds) for each in (quick, standard, thorough)] == [1, 3, 10]


def test_a_variant_builds_on_the_studys_defaults_of_its_method():
    methods = {"node2vec": {"p": 2, "q": 2}, "far": {"method": "node2vec", "q": 0.5}}
    plan = Plan(DATASETS | {"methods": methods} | experiment(methods=["far"]))
    far = plan.experiments[0].specs(plan.datasets["lesmis"])["far"].learner.method
    assert (far.p, far.q) == (2, 0.5)


def test_planning_any_method_imports_neither_torch_nor_numba():
    program = """
import sys
from graphchorus.methods.discovery import method_modules
from graphchorus.workflow.loading import study_values
from graphchorus.workflow.plan import Plan

Plan(study_values({"methods": dict.fromkeys(method_modules(), {})}, []))
heavy = {"torch", "numba", "gensim", "sklearn", "matplotlib", "pandas", "snakemake"}
print(*heavy & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []


def test_pairs_that_will_not_be_scored_are_mentioned():
    datasets = {"lesmis": {"builtin": "lesmis", "pairs": __file__}}
    assert (
        "`pairs` of 'lesmis' has no effect"
        in Plan({"datasets": datasets, "predict": False}).skipped[-1]
    )
