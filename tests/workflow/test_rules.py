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
PROBE = """
include: {snakefile!r}

for each in workflow.rules:
    has = [name for name, value in (("log", each.log), ("conda", each.conda_env)) if value]
    print(f"declared {{each.name}}:", *each.resources.keys(), *has)
"""


def test_every_job_declares_its_resources(folder):
    (folder.path / "probe.smk").write_text(PROBE.format(snakefile=str(CHECKOUT / "Snakefile")))
    output = folder.run(None, "--snakefile", "probe.smk", "--list-rules").output
    declared = dict(re.findall(r"^declared (\w+): (.*)", output, re.M))
    for rule in RULES:
        assert {"mem_mb", "runtime", "gpu", "log", "conda"} <= set(declared[rule].split())


def test_the_default_study_shows_every_rule_that_its_data_allows_in_few_jobs(folder):
    counts = dict(re.findall(r"^(\w+) +(\d+)$", folder.run(None, "--dry-run").output, re.M))
    assert int(counts["total"]) <= 300
    assert RULES - counts.keys() == {
        *("step", "fit", "download", "classify_edges", "carve_validation"),
        *("read_list", "score_listed_pairs", "embed_texts"),
    }


def test_only_one_module_touches_snakemakes_objects_and_it_only_reads():
    sources = {path.name: path.read_text() for path in CHECKOUT.glob("workflow_scripts/**/*.py")}
    sources |= {path.name: path.read_text() for path in CHECKOUT.glob("rules/*.smk")}
    users = {
        name
        for name, text in sources.items()
        if re.search(r"(?<![\w.])_?workflow\.\w|\._workflow", text)
    }
    assert users == {"snakemake_state.py"}
    assert not re.search(r"workflow\.[\w.]+ =|workflow\._", sources["snakemake_state.py"])
    assert not [
        name for name, text in sources.items() if re.search(r"(from|import) snakemake\b", text)
    ]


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
    assert {step.stage for step in plan.steps.values()} <= RULES
