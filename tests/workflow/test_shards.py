from dataclasses import replace

import pytest

from graphchorus.methods.preparations import candidates
from graphchorus.steps.encoding import decode, encode
from graphchorus.steps.running import Runner, run_step
from graphchorus.steps.shards import is_shard
from graphchorus.steps.stores import FolderStore, MemoryStore
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.workflow.jobs import Jobs
from graphchorus.workflow.plan import Plan
from tests.graphs import bipartite_graph, random_graph

STUDY = {
    "datasets": {"g": {}},
    "methods": {
        "chorus": {"members": ["resource_allocation", "fastrp"], "trees": 3, "max_links": 60}
    },
    "experiments": {
        "links": {"task": "links", "methods": ["chorus", "fastrp"], "seeds": 1, "metrics": ["auc"]}
    },
}
GRAPHS = {
    "plain": lambda: random_graph(120, 600),
    "directed": lambda: random_graph(120, 600, directed=True),
    "two-mode": lambda: bipartite_graph(80, 60, 600),
}


def planned(graph, shards, store=None):
    return Plan(STUDY | {"shards": shards}, Runner(store or MemoryStore()), given={"g": graph})


@pytest.mark.parametrize(("kind", "large"), [("plain", False), *((kind, True) for kind in GRAPHS)])
def test_every_file_has_the_same_bytes_however_many_shards_made_it(
    kind, large, tmp_path, monkeypatch
):
    if large:
        monkeypatch.setattr("graphchorus.graph.size.LARGE", 0)
    graph, found = named(GRAPHS[kind]()), []
    for shards in (1, 3):
        plan = planned(graph, shards, store := FolderStore(tmp_path / str(shards)))
        plan.runner.run(*(step for step in plan.steps.values() if isinstance(step, Prediction)))
        ran = [step for step in plan.steps.values() if store.has(step)]
        found.append(
            {
                s.key: (store.root / s.folder / "checksums.json").read_text()
                for s in ran
                if not is_shard(s)
            }
        )
    assert found[0] == found[1]
    assert {step.name for step in ran if step.shards} == {"candidates", "fastrp", "link_chorus"}


def test_shards_are_jobs_of_their_own_and_leave_the_expected_time_as_it_was():
    whole, cut = (planned(named(GRAPHS["plain"]()), shards) for shards in (1, 5))
    jobs = Jobs.shared(cut.steps, cut.publications, cut.runner.store, 1e9, lambda step: "cpu")
    shards = [step for step in cut.steps.values() if is_shard(step)]
    assert {len(jobs[step.key].steps) for step in shards} == {1}
    # FastRP has four blocks of columns.
    assert {(s.name, s.shard[1]) for s in shards} == {
        ("fastrp", 4),
        ("candidates", 5),
        ("link_chorus", 5),
    }
    seconds = [sum(step.cost.seconds for step in plan.steps.values()) for plan in (whole, cut)]
    assert seconds[0] == pytest.approx(seconds[1])
    assert [own.key for own in whole.publications[1:]] == [own.key for own in cut.publications[1:]]


def test_a_saved_step_gathers_its_shards_and_does_not_do_their_work(tmp_path, monkeypatch):
    plan = planned(named(GRAPHS["plain"]()), 2, store := FolderStore(tmp_path))
    step = next(s for s in plan.steps.values() if s.shards and s.name == "candidates")
    plan.runner.run(*step.parents)
    monkeypatch.delattr(candidates.Candidates, "fit_shard")
    run_step(decode(encode(step)), store)
    assert len(store.load(step.result)["pairs"]) > 1000
    shards = sum(store.usage(own.step.folder)["seconds"] for own in step.shards)
    assert store.usage(step.folder)["seconds"] >= round(shards, 3) > 0


def test_auto_cuts_only_long_steps():
    small = planned(named(GRAPHS["plain"]()), "auto")
    assert not any(step.shards for step in small.steps.values())
    dataset = small.datasets["g"]
    large = replace(dataset, stats=replace(dataset.stats, nodes=10**7, edges=10**8)).whole(0)
    assert 1 < len(large.candidates().step.shards) <= 64


def named(graph):
    return replace(graph, ids=[f"n{k}" for k in range(graph.n_nodes)])
