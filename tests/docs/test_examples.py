"""The manual's commands and examples work as they are printed."""

import os
import re
import shutil
import sys
from inspect import signature
from pathlib import Path

import pandas as pd
import pytest
import yaml

from graphchorus.cli import main
from graphchorus.workflow.plan import Plan
from tests.docs.manual import PAGES, blocks, every_block, scripts, text_of
from tests.workflow.harness import CHECKOUT

# Studies take minutes or hours, so these stop once all of their jobs are planned.
DRY = """
snakemake() { command snakemake "$@" --dry-run --quiet; }
graphchorus() {
  command graphchorus "$@" $(case $1 in run) echo --dry-run --quiet;; predict) echo --help;; esac)
}
cd() { :; }
make() { command make --dry-run "$@"; }
pip() { :; }
"""
EXPECTED = {
    "docs/library.md": lambda links, teams, vectors, scores, results, model: (
        (len(links), len(teams), vectors.shape, scores["score"].tolist(), model.method)
        == (10, 30, (30, 64), [0.5, 0], "chorus")
        and "chorus" in results.verdict
    ),
    "docs/forecasts.md": lambda model, new, again: (
        (len(model.graph.times), len(new), len(again)) == (600, 20, 20)
    ),
    "docs/knowledge-graphs.md": lambda missing, parents, would_be: (
        (len(missing), {*parents["target"]}, [*would_be["label"]]) == (10, {"p4"}, ["negative"])
    ),
    "docs/models.md": lambda model, newcomers_links: (
        (model.changes.new_nodes, len(newcomers_links)) == (1, 3)
    ),
    "docs/numbers.md": lambda values: values["known_value"].isna().sum() == 5,
    "docs/rare-classes.md": lambda ranked, labels: (
        {*ranked["class"]} == {"b"} and (labels["label"] == labels["known_label"]).mean() > 0.8
    ),
    "docs/own-methods.md": lambda results, model: (
        results.ranking["method"].nunique() == 3 and model.method == "MyMethod"
    ),
}


def shell(folder, script):
    programs = Path(sys.executable).parent
    (folder.path / ".venv/bin").mkdir(parents=True)
    (folder.path / ".venv/bin/activate").touch()
    folder.environment["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
    return folder.execute("bash", "-ec", script.replace("~/", "./"))


@every_block("sh")
def test_every_command_is_accepted(reader, block):
    if "--sdm conda" in block and not shutil.which("conda"):
        pytest.skip("needs conda")
    assert "Error" not in shell(reader, DRY + block).output


def test_the_readmes_three_lines_leave_the_files_that_it_lists(reader):
    (own_graph,) = (block for block in blocks("README.md", "sh") if "inspect" in block)
    shell(reader, own_graph)
    table = text_of("README.md").partition("| File | Holds |")[2].partition("\n\n")[0]
    names = re.findall(r"`(.*?)`", " ".join(re.findall(r"^\| (.*?) \|", table, re.M)))
    files = [f"reports/links/{name.replace('<dataset>', 'links')}" for name in names]
    assert len(files) > 5
    assert [file for file in ["links.yaml", *files] if not Path(file).exists()] == []


@every_block("yaml")
def test_every_config_can_be_planned(reader, block):
    """A part of a config is completed to a study that uses it."""
    study = yaml.safe_load(block)
    if "split" in study:
        study = {"experiments": {"nodes": {"task": "nodes", **study}}}
    elif not study.keys() & {"datasets", "methods"}:
        study = {"methods": study}
    plan = Plan({"effort": "quick", "datasets": {"cora": {"builtin": "cora"}}} | study)
    planned = [experiment.name for experiment in plan.experiments]
    assert planned == [*study.get("experiments", ["links", "nodes"])]


@pytest.mark.parametrize("page", [page for page in PAGES if scripts(page)])
def test_every_python_example_runs(reader, page, monkeypatch):
    monkeypatch.syspath_prepend(reader.path)
    names = {}
    exec("".join(scripts(page)), names)
    assert EXPECTED[page](**{name: names[name] for name in signature(EXPECTED[page]).parameters})


def test_the_commands_that_ask_a_model_work(reader):
    (commands,) = blocks("docs/models.md", "sh")
    assert "rank,source,target,score" in shell(reader, commands).output
    labels = pd.read_csv("reports/staff/links/models/answers/predicted_labels.csv", index_col="id")
    assert labels.loc["p30", ["label", "new"]].tolist() == ["a", True]


def with_the_example(reader, number):
    source = blocks("docs/architecture.md", "python")[number]
    file = source.partition("\n")[0].removeprefix("# ")
    (reader.own_the_code().package / file).write_text(source)


def test_the_example_method_is_found_by_its_file_and_takes_its_parameter(reader):
    with_the_example(reader, 0)
    script = (
        "from graphchorus import read_graph, score_pairs; graph = read_graph(edges='links.csv'); "
        "print(score_pairs(graph, [('p0', 'p9')], 'degree_sum', power=2).score[0])"
    )
    assert float(reader.execute(sys.executable, "-c", script).output) == (4 + 4) ** 2


def test_the_example_task_is_found_by_its_file_and_runs_through_to_predictions(reader):
    with_the_example(reader, 1)
    experiments = {"cold": {"task": "cold_links"}}
    study = {"effort": "quick", "datasets": {"novel": {"builtin": "lesmis"}}}
    run = reader.run(study | {"experiments": experiments})
    assert "the links of the least connected nodes held out" in run.output
    assert set(reader.metrics()["method"]) == {"random", "resource_allocation", "katz", "chorus"}
    assert "novel/predicted_links.csv" in reader.report()


def test_the_example_module_plans_its_report_under_its_prefix(reader):
    (reader.path / "graphchorus").symlink_to(CHECKOUT)
    (reader.path / "outer.smk").write_text(blocks("docs/cluster.md", "snakemake")[0])
    run = shell(reader, "snakemake --snakefile outer.smk --dry-run graphs_all")
    assert "graphs/reports/mine/index.html" in run.output


def test_the_example_receipt_is_the_real_one(monkeypatch, capsys):
    monkeypatch.chdir(CHECKOUT / "tests/inputs/bank_transfers")
    edges = "edges.csv --weight amount --directed"
    main(["inspect", *edges.split(), "--nodes", "nodes.csv", "--label", "flagged"])
    assert [capsys.readouterr().out] == blocks("docs/your-data.md", "text")
