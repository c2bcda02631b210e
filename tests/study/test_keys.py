"""What an artifact's key depends on, and what it must not."""

import pytest
from graphchorus.study import fingerprints

from graphchorus.methods.discovery import method_modules
from graphchorus.workflow.plan import Plan


def study(listed, task="links", **values):
    experiments = {"e": {"task": task, "methods": listed, "seeds": 1}}
    return Plan(
        {"datasets": {"d": {"builtin": "planted"}}, "experiments": experiments, "predict": False}
        | values
    )


def keys(plan, rule):
    return {key for key, job in plan.jobs.items() if job.rule == rule}


def test_the_head_and_the_device_are_no_part_of_an_embedding():
    plain = study(["node2vec"])
    other = study(["node2vec"], methods={"node2vec": {"head": "logistic_l1"}}, device="cuda")
    assert keys(plain, "embed_nodes") == keys(other, "embed_nodes")
    assert not keys(plain, "score_pairs") & keys(other, "score_pairs")


def test_a_default_that_is_spelt_out_changes_only_the_page_that_shows_the_config():
    spelt_out = study(["node2vec"], methods={"node2vec": {"q": 1}})
    changed = spelt_out.jobs.keys() - study(["node2vec"]).jobs.keys()
    assert {spelt_out.jobs[key].rule for key in changed} == {"draw_report", "publish_summary"}


def test_a_librarys_version_enters_the_keys_of_its_users_alone(monkeypatch):
    before = study(["gcn", "deepwalk"], task="nodes")
    real = fingerprints._fingerprint
    monkeypatch.setattr(fingerprints, "_fingerprint", lambda n: "new" if n == "torch" else real(n))
    monkeypatch.setattr("graphchorus.steps.step.code_digest", fingerprints.code_digest.__wrapped__)
    after = study(["gcn", "deepwalk"], task="nodes")
    fresh = [job for key, job in after.jobs.items() if key not in before.jobs]
    assert [job.name for job in fresh if job.stage == "run_step"] == ["gcn"]


@pytest.mark.parametrize("method", ["gcn", "node2vec", "line", "resource_allocation"])
def test_a_plain_method_imports_no_other(method):
    reached = fingerprints.imported_by(method_modules()[method], "graphchorus.stages.score_pairs")
    assert reached & set(method_modules().values()) == {method_modules()[method]}


SECRETS = {"truth.npz", "whole_network.npz", "answers.npz", "annotations.npz"}


def test_the_secrets_are_files_that_other_jobs_do_open():
    jobs = [job for task in ("links", "nodes") for job in study(None, task).jobs.values()]
    assert {artifact.file for job in jobs for artifact in job.inputs.values()} >= SECRETS


@pytest.mark.parametrize("task", ["links", "nodes"])
def test_no_step_of_a_method_opens_the_test_truth(task):
    plan = study(None, task, effort="thorough")
    steps = [job for job in plan.jobs.values() if job.stage in ("run_step", "score_pairs")]
    opened = {
        (job.rule, artifact.file, artifact.job.settings.get("part"))
        for job in steps
        for artifact in job.inputs.values()
        if artifact.file in SECRETS
    }
    assert opened == ({("combine_links", "answers.npz", "valid")} if task == "links" else set())
