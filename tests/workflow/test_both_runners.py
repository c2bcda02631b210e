"""One study of every task, in this process and through Snakemake, gives the same bytes."""

from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import graphchorus
from graphchorus.steps.checksums import read_checksums
from graphchorus.steps.step import Artifact
from graphchorus.steps.stores import FolderStore
from graphchorus.tasks.base.discovery import task_modules
from tests.graphs import community_graph
from tests.workflow.harness import Folder

ENTRY = {"edges": "links.csv", "nodes": "people.csv", "label": "team"}
SHORT, FEW = {"epochs": 5}, {"trees": 10, "max_links": 60}
STUDY = {
    "effort": "quick",
    "datasets": {"d": ENTRY | {"pairs": "pairs.csv"}, "paid": ENTRY | {"nodes": "pay.csv"}},
    "methods": {"gcn": SHORT, "dpbcne": {"edge_walks": 1}, "chorus": FEW},
    "experiments": {
        "links": {"task": "links", "methods": ["chorus"], "seeds": [1]},
        "nodes": {"task": "nodes", "methods": ["chorus"], "seeds": [1]},
        "neural": {"task": "nodes", "methods": ["gcn"]},
        "edges": {"task": "edge_labels", "methods": ["dpbcne"]},
        "seen": {"task": "reconstruction", "methods": ["line"], "head": "logistic_l1"},
        "ranking": {
            "task": "node_ranking",
            "methods": ["association"],
        },
    },
}
STUDY["experiments"] = {
    name: own | {"datasets": ["d"]} for name, own in STUDY["experiments"].items()
}
STUDY["experiments"]["pay"] = {"task": "node_values", "methods": ["spectral"], "datasets": ["paid"]}
TIMED = {"costs.csv", "summary.md", "index.html", "figures.zip"}


@pytest.fixture(scope="module")
def workflow(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("workflow"))
    graph, teams = community_graph(90, 3, inside=0.3, across=0.02)
    links = pd.DataFrame(graph.edges, columns=["source", "target"])
    weights = np.random.default_rng(0).uniform(1, 4, len(links))
    links.assign(weight=weights).to_csv(folder.path / "links.csv", index=False)
    pd.Series(teams, name="team").to_csv(folder.path / "people.csv", index_label="id")
    pd.Series(teams + weights[:90], name="team").to_csv(folder.path / "pay.csv", index_label="id")
    (folder.path / "pairs.csv").write_text("source,target\n3,40\n7,8\n")
    folder.run(STUDY, cores=2)
    return folder


@pytest.fixture(scope="module")
def graph(workflow):
    with chdir(workflow.path):
        return graphchorus.read_graph(**ENTRY)


def table(workflow, name, dataset="d"):
    return pd.read_parquet(workflow.path / f"reports/study/{dataset}/{name}.parquet")


def test_the_study_has_every_task():
    assert {each["task"] for each in STUDY["experiments"].values()} == set(task_modules())


def test_every_step_gives_in_memory_the_bytes_that_its_job_wrote(workflow, tmp_path):
    plan, store = workflow.plan(STUDY), FolderStore(tmp_path)
    with chdir(workflow.path):
        plan.runner.run(*(step for each in plan.publications for step in each.parents))
    steps = [step for step in plan.steps.values() if step not in plan.publications]
    for step in steps:
        held = (place.rpartition("/") for place in plan.runner.store.values)
        files = [Artifact(step, file) for folder, _, file in held if folder == step.folder]
        store.save(step, {file: plan.runner.store.load(file) for file in files}, dict)
        ours, theirs = (
            {
                path.relative_to(root): digest
                for path, digest in read_checksums(root / step.folder).items()
                if path.name not in TIMED
            }
            for root in (tmp_path, workflow.path)
        )
        assert ours == theirs != {}, step.title
    assert len(steps) > 150


def test_fit_is_the_workflows_final_fit_of_links(workflow, graph):
    model = graphchorus.fit(graph, "links", effort="quick", seed=1, **FEW)
    assert_frame_equal(
        model.top_links(), table(workflow, "predicted_links"), check_exact=True, check_dtype=False
    )
    scored = table(workflow, "scored_pairs")[["source", "target", "score"]]
    assert_frame_equal(model.score_pairs(scored[["source", "target"]]), scored, check_exact=True)


def test_fit_is_the_workflows_final_fit_of_labels(workflow, graph):
    model = graphchorus.fit(graph, "nodes", effort="quick", seed=1, **FEW)
    assert_frame_equal(model.predict_nodes(), table(workflow, "predicted_labels"), check_exact=True)


def test_every_experiment_that_can_predict_leaves_the_model_that_fit_gives(workflow, graph):
    models = workflow.path / "reports/study/d/models"
    assert {path.stem for path in models.iterdir()} >= {"links", "nodes", "neural"}
    fitted = graphchorus.fit(graph, "nodes", "gcn", **SHORT)
    loaded = graphchorus.load(models / "neural.model")
    assert_frame_equal(loaded.class_scores(), fitted.class_scores(), check_exact=True)


def test_fit_is_the_workflows_final_fit_of_numbers(workflow):
    with chdir(workflow.path):
        graph = graphchorus.read_graph(**STUDY["datasets"]["paid"])
    found = graphchorus.fit(graph, "node_values", "spectral").predict_nodes()
    assert_frame_equal(found, table(workflow, "predicted_values", "paid"), check_exact=True)
