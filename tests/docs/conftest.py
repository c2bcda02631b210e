import pytest

from graphchorus.io.examples import write_examples
from tests.workflow.harness import CHECKOUT, Folder


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """A reader's folder: the checkout's files, and those of `graphchorus examples`."""
    monkeypatch.chdir(tmp_path)
    for name in ("Snakefile", "rules", "config", "envs", "profiles"):
        (tmp_path / name).symlink_to(CHECKOUT / name)
    write_examples(tmp_path)
    return Folder(tmp_path)
