import pytest

from tests.docs.manual import blocks
from tests.events import messages
from tests.tasks.links.families import family_triples
from tests.tasks.test_edge_labels import ratings
from tests.workflow.harness import CHECKOUT, Folder


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """A reader's folder: the checkout's files, and those that the manual's examples name."""
    monkeypatch.chdir(tmp_path)
    for name in ("Snakefile", "Makefile", "pyproject.toml", "rules", "config", "envs", "profiles"):
        (tmp_path / name).symlink_to(CHECKOUT / name)
    links = "".join(f"p{k},p{(k + step) % 30}\n" for k in range(30) for step in (1, 2))
    (tmp_path / "links.csv").write_text(f"source,target\n{links}")
    people = "".join(f"p{k},{'ab'[k // 15]}\n" for k in range(30))
    (tmp_path / "people.csv").write_text(f"id,team\n{people}")
    (tmp_path / "my.yaml").write_text("effort: quick\ndatasets: {mine: {edges: links.csv}}\n")
    (tmp_path / "newer.csv").write_text(f"source,target\n{links}p30,p5\np30,p6\n")
    payments = messages(600, 40)
    payments[:576].to_csv("payments.csv", index=False)
    payments[576:].to_csv("today.csv", index=False)
    family_triples(families=8).to_csv("facts.csv", index=False)
    ratings().to_csv("ratings.csv", index=False)
    for block in blocks("docs/own-methods.md", "python"):
        if block.startswith("# "):
            (tmp_path / block.split()[1]).write_text(block)
    return Folder(tmp_path)
