"""What the manual's pages name exists."""

import re
from itertools import pairwise, product

import pytest

from tests.docs.manual import PAGES, blocks, text_of
from tests.reference import DOCS, pages
from tests.workflow.harness import CHECKOUT, RULES

every_page = pytest.mark.parametrize("page", PAGES)
EVERY_RULE = {
    "effort": "thorough",
    "datasets": {"cora": {"builtin": "cora", "pairs": "colleagues.csv"}},
    "experiments": {
        "links": {"task": "links", "methods": ["adnsl", "gcn_stack", "line"], "seeds": 1},
        "carved": {"task": "links", "methods": ["chorus"], "split": {"valid": 0}, "seeds": 1},
        "nodes": {"task": "nodes", "methods": ["el_gnn", "line", "duet"], "seeds": 1},
        "edges": {"task": "edge_labels", "methods": ["line"], "seeds": 1},
    },
    "methods": {"duet": {"method": "chorus", "members": ["el_gnn", "sgc"]}},
}


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_pages_are_current():
    stale = [name for name, text in pages().items() if (DOCS / name).read_text() != text]
    assert not stale, "run `make docs`"


def test_the_readme_lists_every_page():
    assert {*re.findall(r"\]\((docs/[\w-]+\.md)", text_of("README.md"))} == {
        page for page in PAGES if page.startswith("docs/")
    }


@every_page
def test_links_lead_to_a_file_and_to_a_heading_in_it(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text_of(page)):
        path = (CHECKOUT / page).parent / file if file else CHECKOUT / page
        assert path.exists(), file
        assert not anchor or anchor in anchors(path), f"{file}#{anchor}"


@every_page
def test_the_files_and_benchmarks_that_a_page_names_exist(page):
    text = text_of(page)
    files = re.findall(r"`((?:tests|config|benchmarks)/[\w./-]+)`", text)
    files += [f"benchmarks/{name}.py" for name in re.findall(r"-m benchmarks\.(\w+)", text)]
    for names in re.findall(r'(?:ONLY=|-m benchmarks )("[^"]*"|\w+)', text):
        files += [f"benchmarks/bench_{name}.py" for name in names.strip('"').split()]
    assert [file for file in files if not (CHECKOUT / file).exists()] == []


def test_the_rule_graph_has_every_rule_and_only_real_arrows(reader, monkeypatch):
    (chart,) = blocks("docs/architecture.md", "mermaid")
    drawn = {
        arrow
        for line in chart.splitlines()[1:]
        for before, after in pairwise(line.strip().split(" --> "))
        for arrow in product(before.split(" & "), after.split(" & "))
    }
    titles = "".join(f"A{k:03},the page about topic{k}\n" for k in range(30))
    (reader.path / "pages.csv").write_text(f"id,title\n{titles}")
    worded = {"edges": "transfers.csv", "nodes": "pages.csv", "text_model": "never/loaded"}
    monkeypatch.setattr("graphchorus.steps.datasets.is_absent", lambda library: False)
    real = {
        (parent.stage, step.stage)
        for study in (EVERY_RULE, {"effort": "quick", "datasets": {"pages": worded}})
        for step in reader.plan(study).steps.values()
        for parent in step.parents
    }
    assert drawn <= real
    assert {rule for arrow in drawn for rule in arrow} == RULES - {"step", "fit"}
