"""The Pythons and the surroundings in which the manual says that it works."""

import re
import sys
import tomllib
from importlib import metadata

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

import graphchorus
from graphchorus.common.caches import redirect_caches
from graphchorus.steps import keys
from graphchorus.workflow.plan import Plan
from tests.workflow.harness import CHECKOUT, Folder
from tests.workflow.studies import planted_nodes

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
PYTHONS = [*SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(50))]


def test_the_manual_and_the_package_name_the_same_pythons_and_systems():
    readme, page = ((CHECKOUT / name).read_text() for name in ("README.md", "docs/systems.md"))
    classifiers = "\n".join(PROJECT["classifiers"])
    assert re.findall(r"Python :: (.*)", classifiers) == PYTHONS
    assert re.findall(r"^\| (3\.\d+) ", page, re.M) == PYTHONS
    (needs,) = re.findall(r"^With Python (\S+) to (\S+) .* on (.*) under WSL", readme, re.M)
    assert needs == (PYTHONS[0], PYTHONS[-1], "Linux, macOS or Windows")
    assert re.findall(r"Operating System .*?(\w+)$", classifiers, re.M) == ["MacOS", "Linux"]


def test_gensim_is_required_on_just_the_pythons_that_have_its_wheel():
    pins = (CHECKOUT / "envs/requirements.txt").read_text().splitlines()
    for lines in (PROJECT["dependencies"], pins):
        (marker,) = (Requirement(line).marker for line in lines if line.startswith("gensim"))
        assert [v for v in PYTHONS if not marker.evaluate({"python_version": v})] == ["3.14"]


@pytest.fixture
def no_gensim(monkeypatch):
    version, others = metadata.version, metadata.packages_distributions() | {"gensim": []}
    monkeypatch.setattr(metadata, "version", lambda name: version(name.replace("gensim", "gone")))
    monkeypatch.setattr(metadata, "packages_distributions", lambda: others)
    monkeypatch.setattr(keys, "_ENVIRONMENT", [])
    monkeypatch.setitem(sys.modules, "gensim", None)
    keys._fingerprint.cache_clear()
    yield
    keys._fingerprint.cache_clear()
    keys.code_digest.cache_clear()


def test_the_defaults_and_the_papers_need_no_gensim(no_gensim):
    for path in (CHECKOUT / "config/config.yaml", *CHECKOUT.glob("config/papers/*-small.yaml")):
        assert Plan(yaml.safe_load(path.read_text())).steps
    assert graphchorus.embed(graphchorus.read_graph(builtin="lesmis")).shape == (77, 128)


@pytest.mark.parametrize("setting", ["engine: gensim", "hierarchical_softmax: true"])
def test_a_setting_that_needs_gensim_is_refused_unless_conda_brings_it(no_gensim, setting):
    parameters = yaml.safe_load(setting)
    study = planted_nodes(1, ["node2vec"]) | {"name": "s", "methods": {"node2vec": parameters}}
    refused = pytest.raises(graphchorus.InputError, match=f"node2vec: `{setting}` needs gensim")
    with refused:
        Plan(study)
    with refused:
        graphchorus.embed(graphchorus.read_graph(builtin="lesmis"), **parameters)
    keys.use_versions_of(CHECKOUT / "envs/graphchorus.yaml")
    assert "node2vec" in {step.name for step in Plan(study).steps.values()}


@pytest.fixture
def unwritable_home(tmp_path, monkeypatch):
    """Under a file, where not even root can write."""
    (tmp_path / "file").touch()
    monkeypatch.setenv("HOME", str(tmp_path / "file/home"))
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)


def test_a_study_runs_without_a_writable_home(unwritable_home, tmp_path):
    folder = Folder(tmp_path, may_start_warm=False)
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(planted_nodes(1)))
    folder.command("run", "study.yaml", "--cores=1")
    assert "index.html" in folder.report()
    # matplotlib would complain, and list the fonts again in every job.
    assert not any("MPLCONFIGDIR" in log.read_text() for log in tmp_path.rglob("job.log"))


def test_kernels_stay_out_of_the_package_without_a_writable_home(unwritable_home, tmp_path):
    # There, numba would miss an edit to a kernel that another file calls.
    (tmp_path / "mine.py").write_text(
        "from graphchorus.kernels.jit import kernel\nprint(kernel()(lambda: 1).stats.cache_path)"
    )
    cache = Folder(tmp_path).execute(sys.executable, "mine.py").output
    assert "/kernels-" in cache


def test_the_library_downloads_without_a_writable_home(unwritable_home, mirror):
    assert len(graphchorus.read_graph(builtin="usair").ids) == 332


def test_a_user_with_neither_name_nor_home_gets_both(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", environment := {})
    monkeypatch.setattr("os.getuid", lambda: 54321)
    redirect_caches(tmp_path)
    assert environment == {"USER": "54321", "HOME": str(tmp_path)}


def test_caches_stay_in_a_writable_home(tmp_path, monkeypatch):
    usual = {"USER": "me", "HOME": str(tmp_path)}
    monkeypatch.setattr("os.environ", environment := dict(usual))
    redirect_caches(tmp_path / "spare")
    assert environment == usual
