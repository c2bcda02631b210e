"""A model's file gives the model back whole, or a clear error."""

import hashlib
import json
import pickle
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import graphchorus as gc
from graphchorus.io.model_files import FORMAT
from graphchorus.methods.base import Classifier, Embedder, LinkScorer, Regressor
from graphchorus.tasks.base.discovery import task_modules
from tests.contract.methods import methods_playing, shortened
from tests.models import graphs
from tests.models.kinds import KINDS

SHORT = shortened(
    epochs=2, walks=2, trees=5, max_links=100, edge_walks=1, max_nodes=10, dimensions=8, width=8
)
SHORT |= {
    "chorus": {"members": ["spectral", {"method": "deepwalk", "walks": 1}], "max_links": 100},
    "el_gnn": {"members": [{"method": "gcn", "epochs": 2}, "label_propagation"]},
}
CASES = {
    **{f"links-{m}": ("links", m, SHORT[m]) for m in methods_playing(LinkScorer)},
    **{f"nodes-{m}": ("nodes", m, SHORT[m]) for m in methods_playing(Classifier)},
    "edges": ("edge_labels", "dpbcne", SHORT["dpbcne"]),
    "seen": ("reconstruction", "line", {"head": "logistic_l1", "epochs": 2}),
    "links-forest": (
        "links",
        "spectral",
        {"head": {"estimator": "ExtraTreesClassifier", "n_estimators": 3}},
    ),
    **{
        f"{m}@pay": ("node_values", m, SHORT[m])
        for m in methods_playing(Regressor)
        if m in ("spectral", "pyg") or m not in methods_playing(Embedder)
    },
    "forest@pay": ("node_values", "spectral", {"head": "DecisionTreeRegressor"}),
    "ranking": ("node_ranking", "association", {}),
    "ranking@red": ("node_ranking", "association", {}),
    "nodes-svm": ("nodes", "spectral", {"head": "LinearSVC"}),
    "nodes-tuned": ("nodes", "spectral", {"grid": {"dimensions": [2, 4]}, "tune": True}),
}
IN_A_FRESH_PROCESS = """
import pickle, sys
from pathlib import Path
import graphchorus as gc
from tests.models.graphs import answers, later
found = {}
for path in Path(sys.argv[1]).glob("*.model"):
    newer = later(label=path.stem.partition("@")[2] or "team")
    found[path.stem] = answers(model := gc.load(path)), answers(model.with_graph(newer))
Path(sys.argv[1], "answers").write_bytes(pickle.dumps(found))
"""
STORED = Path(__file__).with_name("formats")


def assert_same(ours, theirs):
    assert ours.keys() == theirs.keys() != set()
    for name, table in ours.items():
        assert_frame_equal(table, theirs[name], check_exact=True, obj=name)


@pytest.fixture(scope="module")
def before_and_after(tmp_path_factory):
    folder, before = tmp_path_factory.mktemp("models"), {}
    pairs = {
        label: (graphs.earlier(label), graphs.later(label=label)) for label in graphs.PEOPLE_OF
    }
    for case, (task, method, parameters) in CASES.items():
        graph, newer = pairs[case.partition("@")[2] or "team"]
        model = gc.fit(graph, task, method, **parameters)
        before[case] = graphs.answers(model), graphs.answers(model.with_graph(newer))
        model.save(folder / f"{case}.model")
    subprocess.run([sys.executable, "-c", IN_A_FRESH_PROCESS, folder], check=True)
    return before, pickle.loads((folder / "answers").read_bytes())


def test_the_cases_have_every_task():
    assert {task for task, _, _ in CASES.values()} == set(task_modules())


@pytest.mark.parametrize("case", CASES)
def test_a_fresh_process_gives_the_same_bytes_on_the_fitted_graph_and_a_newer(
    before_and_after, case
):
    before, after = (each[case] for each in before_and_after)
    assert_same(before[0], after[0])
    assert_same(before[1], after[1])


@pytest.fixture(scope="module")
def model():
    return gc.fit(graphs.earlier(), "links", "spectral", dimensions=4)


@pytest.fixture
def saved(model, tmp_path):
    model.save(tmp_path / "a.model")
    return tmp_path / "a.model"


def rewrite(path, edit, sums_too=False):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    content = json.loads(members["model.json"])
    edit(content)
    members["model.json"] = json.dumps(content).encode()
    if sums_too:
        sums = {
            k: hashlib.sha256(v).hexdigest() for k, v in members.items() if k != "checksums.json"
        }
        members["checksums.json"] = json.dumps(sums)
    with ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def test_a_loaded_model_saves_to_the_same_bytes_and_holds_only_arrays_and_json(saved, tmp_path):
    gc.load(saved).save(tmp_path / "b.model")
    assert (tmp_path / "b.model").read_bytes() == saved.read_bytes()
    assert {Path(name).suffix for name in ZipFile(saved).namelist()} == {".npy", ".json"}


def test_a_carried_model_is_saved_with_its_newer_graph(model, tmp_path):
    carried = model.with_graph(graphs.later())
    carried.save(tmp_path / "a.model")
    loaded = gc.load(tmp_path / "a.model")
    assert_same(graphs.answers(carried), graphs.answers(loaded))
    assert loaded.changes == carried.changes


def test_no_cut_or_changed_byte_changes_an_answer_or_brings_a_traceback(model, saved):
    whole, rng, refused = saved.read_bytes(), np.random.default_rng(0), 0
    for place in [*rng.integers(len(whole), size=40), *range(len(whole) - 400, len(whole), 9)]:
        flipped = whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]
        for data in (whole[:place], flipped):
            saved.write_bytes(data)
            try:
                loaded = gc.load(saved)
            except gc.InputError as error:
                refused += "cut short or altered" in str(error)
            else:
                assert_frame_equal(loaded.vectors(), model.vectors())
    assert refused > 120


@pytest.mark.parametrize(
    ("edit", "sums_too", "message"),
    [
        (lambda c: c.update(format=FORMAT + 1), False, "newer than this graphchorus"),
        (lambda c: c["parts"][0].update(seed=5), False, "cut short or altered"),
        (lambda c: c.pop("fits"), True, "cut short or altered"),
        (lambda c: c["fitted_graph"]["$graph"][1]["ids"].pop(), True, "cut short or altered"),
        (lambda c: c["parts"][0].update(method="telepathy"), True, "'telepathy', which is unknown"),
    ],
)
def test_an_edited_or_newer_file_is_refused(saved, edit, sums_too, message):
    rewrite(saved, edit, sums_too)
    with pytest.raises(gc.InputError, match=message):
        gc.load(saved)


@pytest.mark.parametrize("reference", ["{}/planted.py:Evil", "planted:Evil"])
@pytest.mark.parametrize(
    "part",
    [
        lambda name: {"method": name},
        lambda name: {"method": "pyg_encoder", "parameters": {"model": name}},
        lambda name: {
            "method": "estimator_links",
            "parameters": {"estimator": {"estimator": name}},
        },
        lambda name: {
            "method": "estimator_links",
            "parameters": {
                "estimator": {"estimator": "Pipeline", "steps": [["a", {"estimator": name}]]}
            },
        },
    ],
    ids=["a method", "a network", "an estimator", "a nested estimator"],
)
def test_a_file_never_makes_anything_be_imported(saved, tmp_path, monkeypatch, part, reference):
    (tmp_path / "planted.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.chdir(tmp_path)
    rewrite(saved, lambda c: c["parts"][0].update(part(reference.format(tmp_path))), sums_too=True)
    with pytest.raises(gc.InputError, match=r"load\(path, methods=\[Evil\]\)"):
        gc.load(saved)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("content", [None, b"", b"source,target\na,b\n"])
def test_another_file_is_no_model(tmp_path, content):
    if content is not None:
        (tmp_path / "a.model").write_bytes(content)
    with pytest.raises(gc.InputError, match=r"a\.model"):
        gc.load(tmp_path / "a.model")


def test_a_graph_too_small_for_a_backtest_is_saved_and_listed(tmp_path):
    path = gc.read_graph(pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]}))
    gc.fit(path, method="resource_allocation").save(tmp_path / "a.model")
    (link,) = gc.load(tmp_path / "a.model").top_links().itertuples()
    assert ({link.source, link.target}, link.score) == ({"a", "c"}, 0.5)
    assert np.isnan(link.backtest_precision)


@pytest.mark.parametrize("task", ["links", "nodes"])
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_model_of_every_format_still_gives_its_answers(version, task):
    """`python -m tests.models.store` writes the files of a new format. None is ever rewritten."""
    model = gc.load(STORED / f"{version}-{task}.model")
    for when, own in (("fitted", model), ("newer", model.with_graph(graphs.later()))):
        table = graphs.answers(own)["score_pairs" if task == "links" else "scores"]
        stored = pd.read_csv(STORED / f"{version}-{task}-{when}.csv")
        assert_frame_equal(table.reset_index(), stored, atol=0.02, check_dtype=False)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_model_of_each_kind_of_graph_still_gives_its_answers(version, kind):
    model, (_, later, answers) = gc.load(STORED / f"{version}-{kind}.model"), KINDS[kind]
    for when, own in (("fitted", model), ("newer", model.with_graph(later()))):
        stored = pd.read_csv(STORED / f"{version}-{kind}-{when}.csv")
        assert_frame_equal(answers(own), stored, atol=0.05, check_dtype=False)
