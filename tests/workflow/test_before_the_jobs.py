"""What a run says, and what it refuses, before it trains anything."""

import os
import shutil
import sys

import pytest

from graphchorus.workflow.plan import Plan

EXPERIMENT = {"task": "links", "methods": ["spectral"], "metrics": ["auc"], "seeds": 1}
ROWS = [f"n{k},n{(k + gap) % 20},web\n" for k in range(20) for gap in (1, 2)]


@pytest.fixture(autouse=True)
def _write_a_graph(folder):
    (folder.path / "links.csv").write_text("sender,receiver,channel\n" + "".join(ROWS))


def study(entry, **experiment):
    datasets = {"d": {"edges": "links.csv"} | entry}
    return {"datasets": datasets, "experiments": {"e": EXPERIMENT | experiment}}


@pytest.mark.parametrize("options", [("-n",), ("--until", "split_links")])
def test_the_console_says_what_was_assumed(folder, options):
    teams = "".join(f"n{k},{['red', 'NA'][k % 2]}\n" for k in range(20))
    (folder.path / "people.csv").write_text(f"id,team\n{teams}")
    output = folder.run(study({"nodes": "people.csv", "label": "team"}), *options).output
    understood = output.partition("How d was read:")[2].partition("The plan of")[0]
    for words in ("direction is dropped", "ignored: 'channel'", "Unlabelled nodes: 10"):
        assert words in understood


@pytest.mark.parametrize("key", ["only_nodes", "pairs", "test"])
def test_an_unknown_id_in_a_list_stops_the_run_before_any_training(folder, key):
    rows = "id\nn1\nnobody\n" if key == "only_nodes" else "source,target\nn1,n2\nn1,nobody\n"
    (folder.path / "list.csv").write_text(rows)
    listed = study({}, split={"kind": "files", key: "list.csv"})
    run = folder.run(listed if key == "test" else study({key: "list.csv"}), check=False)
    assert run.status == 1
    assert "'nobody'" in run.output
    assert "Traceback" not in run.output
    assert run.rules == {"import_graph"}


@pytest.mark.skipif(not shutil.which("unshare"), reason="needs to mount a file system")
@pytest.mark.parametrize("arguments", ["run links.csv", "run study.yaml -n", "run", "clean"])
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("mount -o remount,ro $PWD", "start it in one that you can write to"),
        ("{ cat /dev/zero > filler; true; }", "The disk is full"),
    ],
    ids=["read-only", "full"],
)
def test_a_folder_that_takes_no_files_is_named(folder, arguments, fault, words):
    (folder.path / "small").mkdir()
    (folder.path / "study.yaml").write_text("datasets: {d: {edges: links.csv}}")
    script = (
        "mount -t tmpfs -o size=100k small small && cp *.* small && cd small && "
        f"{fault} && echo mounted && {sys.executable} -m graphchorus {arguments}"
    )
    run = folder.execute("unshare", "--map-root-user", "--mount", "sh", "-c", script, check=False)
    if "mounted" not in run.output:
        pytest.skip(f"cannot mount a file system as user {os.getuid()}")
    assert "Traceback" not in run.output
    # There is nothing to clean, and locks take no room.
    assert words in run.output or (arguments, run.status) == ("clean", 0)


def test_a_numeric_label_is_classified_only_where_a_study_names_the_task(folder, monkeypatch):
    monkeypatch.chdir(folder.path)
    prices = "".join(f"n{k},{k % 12 + 0.5}\n" for k in range(20))
    (folder.path / "people.csv").write_text(f"id,price\n{prices}")
    datasets = study({"nodes": "people.csv", "label": "price"})["datasets"]
    plan = Plan({"effort": "quick", "datasets": datasets})
    assert [experiment.name for experiment in plan.experiments] == ["links", "node_values"]
    named = Plan({"datasets": datasets, "experiments": {"e": {"task": "nodes"}}})
    assert named.datasets["d"].stats.classes == 12
