"""What an artifact's key depends on, and what it must not."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

import pytest

from graphchorus.methods.base import LinkScorer, as_entry
from graphchorus.methods.discovery import method_modules
from graphchorus.steps import keys
from graphchorus.steps.fitting import FitMethod, MethodStep
from graphchorus.steps.source_code import scan
from graphchorus.workflow.plan import Plan


def study(listed, task="links", entry=None, **values):
    experiments = {"e": {"task": task, "methods": listed, "seeds": 1}}
    datasets = {"d": entry or {"builtin": "planted"}}
    return Plan({"datasets": datasets, "experiments": experiments, "predict": False} | values)


def keys_of(plan, stage):
    return {key for key, step in plan.steps.items() if step.stage == stage}


def forget_the_code():
    for value in vars(keys).values():
        getattr(value, "cache_clear", lambda: None)()


def test_the_head_and_the_device_are_no_part_of_an_embedding():
    plain = study(["node2vec"])
    other = study(["node2vec"], methods={"node2vec": {"head": "logistic_l1"}}, device="cuda")
    assert keys_of(plain, "embed_nodes") == keys_of(other, "embed_nodes")
    assert not keys_of(plain, "score_pairs") & keys_of(other, "score_pairs")


def test_a_default_that_is_spelt_out_changes_only_the_page_that_shows_the_config():
    spelt_out = study(["node2vec"], methods={"node2vec": {"q": 1}})
    changed = spelt_out.steps.keys() - study(["node2vec"]).steps.keys()
    assert {spelt_out.steps[key].stage for key in changed} == {"draw_report", "publish_summary"}


def test_a_librarys_version_enters_the_keys_of_its_users_alone(monkeypatch):
    before, real = study(["gcn", "deepwalk"], task="nodes"), keys._fingerprint
    monkeypatch.setattr(keys, "_fingerprint", lambda name: "new" if name == "torch" else real(name))
    monkeypatch.setattr("graphchorus.steps.step.code_digest", keys.code_digest.__wrapped__)
    after = study(["gcn", "deepwalk"], task="nodes")
    fresh = [step for key, step in after.steps.items() if key not in before.steps]
    assert [step.name for step in fresh if isinstance(step, FitMethod)] == ["gcn"]


def test_a_users_graph_is_known_by_its_content_however_it_was_written(tmp_path):
    def embedded(file, text, **entry):
        (tmp_path / file).write_text(text)
        return keys_of(study(["line"], entry={"edges": tmp_path / file, **entry}), "embed_nodes")

    rows = [(k, (k + gap) % 12) for k in range(12) for gap in (1, 2)]
    commas = "source,target\n" + "".join(f"{u},{v}\n" for u, v in rows)
    tabs = "# a remark\n" + commas.replace(",", "\t")
    assert (
        embedded("a.csv", commas) == embedded("b.tsv", tabs) != embedded("c.csv", f"{commas}0,6\n")
    )


@pytest.mark.parametrize("method", ["gcn", "node2vec", "line", "resource_allocation"])
def test_a_plain_method_imports_no_other(method):
    reached = keys.imported_by(method_modules()[method], FitMethod.__module__)
    assert reached & set(method_modules().values()) == {method_modules()[method]}


def test_a_method_from_outside_the_package_is_known_by_all_its_code(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "lab").mkdir()

    def digest(power, remark=""):
        (tmp_path / "lab/__init__.py").write_text("")
        (tmp_path / "lab/helpers.py").write_text(f"import scipy\nPOWER = {power}{remark}")
        (tmp_path / "lab/mine.py").write_text("from .helpers import POWER\nx = POWER")
        importlib.invalidate_caches()
        forget_the_code()
        return keys.code_digest("lab.mine")

    assert digest(2) == digest(2, "  # Squares.") != digest(3)
    assert keys.imported_by("lab.mine") == {"lab.mine", "lab.helpers", "scipy"}
    assert "lab" not in sys.modules
    forget_the_code()


@pytest.mark.parametrize(
    ("file", "source"),
    [("mine.py", "def description(graph): return {}"), ("lab/__init__.py", "POWER = {}")],
    ids=["a function called description", "the package of an imported module"],
)
def test_no_code_of_a_users_escapes_the_digest(tmp_path, monkeypatch, file, source):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "lab").mkdir()
    for name, text in {"lab/__init__": "", "lab/part": "", "mine": "import lab.part"}.items():
        (tmp_path / f"{name}.py").write_text(text)
    digests = set()
    for value in (1, 2):
        (tmp_path / file).write_text(source.format(value))
        importlib.invalidate_caches()
        forget_the_code()
        digests.add(keys.code_digest("mine"))
    forget_the_code()
    assert len(digests) == 2


def test_a_module_that_was_made_in_memory_has_no_source(monkeypatch):
    monkeypatch.setitem(sys.modules, "a_cell", ModuleType("a_cell"))
    assert keys.sources("a_cell") == {}


class Reader(LinkScorer):
    table: Path = Path()
    hops: frozenset[int] = frozenset()

    def score(self, graph, model, pairs, context): ...


def test_a_methods_path_enters_its_keys_and_so_does_the_content_of_a_file(tmp_path):
    def scored(name, text=None):
        if text:
            (tmp_path / name).write_text(text)
        methods = {"mine": {"method": as_entry(Reader), "table": tmp_path / name}}
        return frozenset(keys_of(study(["mine"], methods=methods), "score_pairs"))

    assert scored("a.txt", "1") == scored("a.txt", "1") != scored("a.txt", "2")
    assert scored("a folder") != scored("another")


def test_the_order_of_a_set_is_no_part_of_a_key():
    # 1 and 9 share a slot, so these two sets keep the order in which they were filled.
    plans = (study([Reader(hops=hops)]) for hops in ([1, 9], [9, 1]))
    assert len({frozenset(keys_of(plan, "score_pairs")) for plan in plans}) == 1


def test_a_library_is_found_under_the_name_that_it_is_installed_by():
    assert keys._fingerprint("dateutil") == importlib.metadata.version("python-dateutil")
    assert keys.is_absent("no_such_library")


SOURCE = """
from costs import Cost, rate
_STARTING, SHARED = 0, 0
_SECONDS = 1
PUBLIC = 1
_USED = 1

def _why(n):
    return f"{n} is too few"

class Mine:
    def cost(self, stats: GraphStats):
        return Cost(_SECONDS * rate * _USED * PUBLIC)

    def fit(self, graph):
        if graph.n_nodes < 3:
            raise InputError(_why(graph.n_nodes))
        return _USED
"""


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("_SECONDS = 1", "_SECONDS = 2", False),
        ("is too few", "will not do", False),
        ("* rate", "/ rate", False),
        ("_USED = 1", "_USED = 2", True),
        ("PUBLIC = 1", "PUBLIC = 2", True),
        ("< 3", "< 4", True),
        ("raise InputError(_why(graph.n_nodes))", "pass", True),
    ],
)
def test_only_code_that_can_change_a_result_is_in_a_digest(tmp_path, old, new, matters):
    def scanned(text):
        (tmp_path / "mine.py").write_text(text)
        return scan(tmp_path / "mine.py", "mine")

    assert scanned(SOURCE).imports == []
    assert (scanned(SOURCE).digest != scanned(SOURCE.replace(old, new)).digest) == matters


@pytest.mark.parametrize("damage", ["", "[1]", "3"])
def test_a_scan_is_kept_and_a_damaged_one_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setattr("graphchorus.steps.source_code._records", lambda: tmp_path / "scans")
    (path := tmp_path / "mine.py").write_text("from . import other")
    first = scan(path, "a.mine")
    (record,) = (tmp_path / "scans").iterdir()
    written = record.stat().st_mtime_ns
    assert (scan(path, "a.mine"), record.stat().st_mtime_ns) == (first, written)
    record.write_text(damage)
    assert scan(path, "a.mine") == first
    assert scan(path, "b.mine").imports == ["b", "b.other"]


def test_no_method_computes_with_the_modules_that_keys_leave_out():
    folders = [Path(keys.PACKAGE, folder) for folder in ("methods", "nn", "kernels")]
    public = [
        path for folder in folders for path in folder.rglob("[!_]*.py") if path.stem != "costs"
    ]
    modules = [".".join(p.relative_to(keys.PACKAGE.parent).with_suffix("").parts) for p in public]
    for module in filter(keys._source, keys.imported_by(*modules)):
        assert "graphchorus.methods.costs" not in keys._scan(module).imports, module


SECRETS = {"truth.npz", "labels.npz", "graph.annotations"}


def test_the_secrets_are_files_that_other_steps_do_open():
    steps = [step for task in ("links", "nodes") for step in study(None, task).steps.values()]
    assert {artifact.file for step in steps for artifact in step.inputs} >= SECRETS


@pytest.mark.parametrize("task", ["links", "nodes"])
def test_no_step_of_a_method_opens_the_test_truth(task):
    plan = study(None, task, effort="thorough", embeddings=False)
    secrets = SECRETS | ({"structure.graph"} if task == "links" else set())
    opened = {
        (step.stage, artifact.file, getattr(artifact.step, "part", None))
        for step in plan.steps.values()
        for artifact in step.inputs
        if isinstance(step, MethodStep) and artifact.file in secrets
    }
    assert opened == ({("combine_links", "labels.npz", "valid")} if task == "links" else set())
