"""The workflow as a whole, seen through dry runs."""

import re

import pytest
import yaml

from tests.marks import HAS_GENSIM
from tests.workflow.harness import CHECKOUT, RULES

GCN = {
    "datasets": {"planted": {"builtin": "planted"}},
    "experiments": {"nodes": {"task": "nodes", "methods": ["gcn", "majority"], "seeds": 1}},
}


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_declares_its_resources(rule):
    for declaration in ("threads:", "mem_mb=", "runtime=", "gpu=", "log:", "benchmark:", "conda:"):
        assert declaration in RULES[rule]


def test_the_default_study_shows_every_rule_that_its_data_allows(folder):
    counted = set(re.findall(r"^(\w+) +\d+$", folder.run(None, "--dry-run").output, re.M))
    assert set(RULES) - counted == {
        "download",
        "classify_edges",
        "read_list",
        "score_listed_pairs",
        "carve_validation",
        "propose_candidates",  # It runs, but shows only once the checkpoint has.
    }


def test_the_users_study_has_nothing_of_the_default_one(folder):
    output = folder.run(GCN, "--dry-run").output
    assert "reports/study/" in output
    assert "lesmis" not in output
    assert "reports/default" not in output


def test_a_named_target_runs_only_its_part(folder):
    output = folder.run(None, "--dry-run", "embeddings").output
    assert "export_embedding" in output
    assert "evaluate" not in output


def test_the_slurm_profile_dry_runs(folder):
    profile = CHECKOUT / "config/profiles/slurm"
    run = folder.run(GCN | {"device": "cuda"}, "--dry-run", "--profile", profile)
    assert "classify nodes: gcn on planted" in run.output


@pytest.mark.parametrize("path", sorted(CHECKOUT.glob("config/[pc]*/*.yaml")), ids=lambda p: p.stem)
def test_every_shipped_config_can_be_planned(folder, path):
    if "hierarchical_softmax: true" in path.read_text() and not HAS_GENSIM:
        pytest.skip("needs gensim")
    study = yaml.safe_load(path.read_text())
    plan = folder.plan(study)
    assert [experiment.name for experiment in plan.experiments] == list(study["experiments"])
    assert {job.rule for job in plan.jobs.values()} <= set(RULES)
