"""The command and the library, installed outside the checkout."""

import sys

import pytest

from tests.workflow.harness import CHECKOUT

PIP = (sys.executable, "-m", "pip", "--quiet")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")
STUDY = """
predict: false
datasets: {lesmis: {builtin: lesmis}}
experiments: {links: {task: links, methods: [resource_allocation], metrics: [auc], seeds: 1}}
"""


def built_wheel(folder):
    folder.execute(*PIP, "wheel", *OFFLINE, "--wheel-dir", "wheels", CHECKOUT)
    return next(folder.path.glob("wheels/*.whl"))


def git_address(folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("the checkout is not a git repository")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_address])
def test_an_installed_command_runs_a_study_in_an_empty_folder(folder, source):
    site = folder.path / "site"
    folder.execute(*PIP, "install", *OFFLINE, "--target", site, source(folder))
    folder.prefer(site)
    folder.path /= "empty"
    folder.path.mkdir()

    dry = folder.execute(site / "bin/graphchorus", "run", "-n", "--profile", "slurm").output
    assert "reports/default" in dry
    assert str(site / "graphchorus/packaged/config/profiles/slurm") in dry
    (folder.path / "my.yaml").write_text(STUDY)
    run = folder.execute(site / "bin/graphchorus", "run", "my.yaml", "--printshellcmds")
    assert str(site / "graphchorus/packaged/profiles/default") in run.output
    assert folder.metrics("my")["value"].min() > 0.8

    program = "import graphchorus as g; print(g.__file__, len(g.read_graph(builtin='lesmis').ids))"
    printed = folder.execute(sys.executable, "-c", program).output
    assert printed.split() == [str(site / "graphchorus/__init__.py"), "77"]
