import re

import pytest
import yaml

from graphchorus.study.plan import Plan
from tests.reference import DOCS, pages

PAGES = [DOCS.parent / "README.md", DOCS.parent / "config/README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)


@pytest.fixture
def example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    links = "".join(f"p{k},p{(k + step) % 30}\n" for k in range(30) for step in (1, 2))
    (tmp_path / "links.csv").write_text(f"source,target\n{links}")
    people = "".join(f"p{k},{'ab'[k // 15]}\n" for k in range(30))
    (tmp_path / "people.csv").write_text(f"id,team\n{people}")


def test_the_reference_pages_are_current():
    stale = [name for name, text in pages().items() if (DOCS / name).read_text() != text]
    assert not stale, "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_config_can_be_planned(example_files):
    study = yaml.safe_load(blocks(DOCS.parent / "config/README.md", "yaml")[0])
    assert [experiment.name for experiment in Plan(study).experiments] == [*study["experiments"]]


def test_the_library_example_runs(example_files):
    names = {}
    exec(blocks(DOCS / "library.md", "python")[0], names)
    assert names["vectors"].shape == (30, 64)
    assert names["scores"]["score"].tolist() == [0.5, 0]
