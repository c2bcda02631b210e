"""The page of a study whose ids and classes look like markup, as a file and in a browser."""

from contextlib import chdir
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from graphchorus.steps.stores import FolderStore
from graphchorus.workflow.results import Results
from tests.graphs import community_graph
from tests.report.browser import CHROMIUM, browser
from tests.workflow.direct import planned, run_directly

CLASSES = ["<script>", "$x^$ & 東京", '"><img src=x>']
STUDY = {
    "embeddings": False,
    "datasets": {"d": {"edges": "edges.csv", "nodes": "nodes.csv", "label": "team"}},
    "methods": {
        "chorus": {"members": ["resource_allocation", "katz"]},
        "sizes": {"method": "spectral", "grid": {"dimensions": [2, 8]}},
        "sgc": {"epochs": 5},
    },
    "experiments": {
        "links": {
            "task": "links",
            "methods": ["random", "resource_allocation", "chorus"],
            "metrics": ["auc", "precision@10"],
            "seeds": 2,
        },
        "nodes": {
            "task": "nodes",
            "methods": ["majority", "sgc", "sizes"],
            "split": {"train": 0.2},
            "seeds": 2,
        },
    },
}
USAGE = {"seconds": 1, "wall_seconds": 2, "peak_mb": 70}
RANKING = "document.querySelector('.table')"
FIRST_COLUMN = (
    f"[...{RANKING}.querySelectorAll('tbody tr:not([hidden])')].map(r => r.cells[0].textContent)"
)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    graph, team = community_graph(120, 3, inside=0.25, across=0.02)
    ids = np.array([f"<script>${k}$" for k in range(120)])
    labels = np.where(np.arange(120) % 10, np.array(CLASSES)[team], "")
    with chdir(tmp_path_factory.mktemp("page")):
        pd.DataFrame(ids[graph.edges], columns=["source", "target"]).to_csv(
            "edges.csv", index=False
        )
        pd.DataFrame({"id": ids, "team": labels}).to_csv("nodes.csv", index=False)
        with patch.object(FolderStore, "usage", return_value=USAGE):
            run_directly(planned(STUDY))
        return Path("reports/study").resolve()


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("needs chromium")
    with browser(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


def explore(tab, report, width=1400, typed=""):
    tab.open(report / "index.html", width)
    tab.wait_for("document.querySelector('#card h3')")
    tab.evaluate("document.querySelector('#search').focus()")
    tab.send("Input.insertText", text=typed)


def texts(tab, selector):
    return tab.evaluate(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")


def figure_texts(report):
    with ZipFile(report / "figures.zip") as archive:
        figures = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    return {
        name: {text.text for text in svg.findall(".//{*}text")} for name, svg in figures.items()
    }


def test_each_figure_is_drawn_where_it_applies_and_nowhere_else(report):
    titles = {"links": set(), "nodes": set(), "Predictions": set()}
    for name in figure_texts(report):
        section, _, title = Path(name).stem.partition("-")
        titles[section].add(title.partition("_of_")[0].replace("_", " "))
    shared = {"Ranking", "Quality against time", "Quality by degree"}
    assert titles == {
        "links": shared
        | {"Precision by rank", "ROC curve", "Precision and recall"}
        | {"Weights", "Agreement within chorus"},
        "nodes": shared | {"Sweep", "Confusion", "Training", "Map"},
        "Predictions": {"Around the top links", "Precision by rank in the backtest"},
    }


def test_figures_show_ids_and_classes_as_typed(report):
    found = figure_texts(report)
    top = pd.read_parquet(report / "d/predicted_links.parquet").iloc[0]
    assert {top["source"], top["target"]} <= found["d/Predictions-Around_the_top_links.svg"]
    assert sum(set(CLASSES) <= own for own in found.values()) == 2


def test_an_ensemble_costs_its_own_jobs_and_its_members(report):
    costs = pd.read_csv(report / "costs.csv").query("seed == 0").set_index("method")
    # One job for each of two kinds of pairs in each of two views.
    assert costs.loc["katz", "cpu_seconds":].tolist() == [4, 8, 70]
    assert costs.loc["chorus", "cpu_seconds"] > 4 + 4


@pytest.mark.parametrize("width", [400, 1400])
def test_the_page_loads_alone_without_errors_and_fits_the_window(report, tab, width):
    explore(tab, report, width)
    assert tab.seen("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded") == []
    asked = {each["request"]["url"] for each in tab.seen("Network.requestWillBeSent")}
    assert {url for url in asked if not url.startswith("data:")} == {
        (report / "index.html").as_uri()
    }
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    widths = tab.evaluate("[...document.images].map(i => i.naturalWidth && i.clientWidth)")
    assert len(widths) == len(figure_texts(report))
    assert min(widths) > 340
    targets = "[...document.querySelectorAll('a[href^=\"#\"]')].map(a => a.hash.slice(1))"
    assert set(tab.evaluate(f"{targets}.map(id => !!document.getElementById(id))")) == {True}


def test_ids_and_classes_stay_text_on_the_page(report, tab):
    tab.open(report / "index.html", 1400)
    assert tab.evaluate("document.scripts.length") == 1
    cells = tab.evaluate("[...document.querySelectorAll('td')].map(cell => cell.textContent)")
    assert {*CLASSES, "<script>$0$"} <= set(cells)


def test_a_table_sorts_by_value_both_ways_and_filters(report, tab):
    tab.open(report / "index.html", 1400)
    scores = pd.read_csv(report / "ranking.csv").query("experiment == 'links' and metric == 'auc'")
    for ascending in (False, True):
        tab.evaluate(f"{RANKING}.querySelectorAll('button')[1].click()")
        shown = [label.split()[0] for label in tab.evaluate(FIRST_COLUMN)]
        assert shown == scores.sort_values("mean", ascending=ascending)["method"].tolist()
    tab.evaluate(f"{RANKING}.querySelector('input').focus()")
    tab.send("Input.insertText", text="CONTROL")
    assert tab.evaluate(FIRST_COLUMN) == ["random (control)"]


def test_the_page_counts_the_agreeing_members_that_the_file_names(report, tab):
    tab.open(report / "index.html", 1400)
    table = "[...document.querySelectorAll('.table')].find(t => /new links/.test(t.innerText))"
    shown = tab.evaluate(f"[...{table}.querySelectorAll('td:last-child')].map(c => c.textContent)")
    named = pd.read_parquet(report / "d/predicted_links.parquet")["agreeing_members"]
    assert shown == [str(("katz" in names) + ("resource_allocation" in names)) for names in named]
    assert len(set(shown)) > 1


def test_the_page_and_the_summary_lead_with_the_same_answer(report, tab):
    tab.open(report / "index.html", 1400)
    top = pd.read_parquet(report / "d/predicted_links.parquet")
    pairs = [f"{u} – {v}" for u, v in top[["source", "target"]].head(5).to_numpy()]
    assert [" ".join(each.split()) for each in texts(tab, ".answer:first-child .who")] == pairs
    trust, _ = texts(tab, ".trust")
    assert trust.startswith(f"About {top['hit_chance'].sum():.0f} of the top 100 should be real")
    # A tenth of the edges is hidden among the pairs that are then unlinked.
    edges = len(pd.read_csv(report.parents[1] / "edges.csv"))
    guessed = 100 * 0.1 * edges / (120 * 119 / 2 - 0.9 * edges)
    assert float(trust.split()[-1].rstrip(".")) == pytest.approx(guessed, abs=0.06)
    assert tab.evaluate("document.querySelector('.trust').getBoundingClientRect().bottom") < 700
    lines = Results.of_folder(report).answer.splitlines()
    assert [line[3:].partition(":")[0] for line in lines[1:6]] == pairs
    assert lines[6] == trust


@pytest.mark.parametrize("width", [400, 1400])
def test_typing_a_name_shows_its_neighbours_predictions_and_evidence(report, tab, width):
    node = "<script>$70$"
    explore(tab, report, width, typed="$70$")
    assert texts(tab, "#card h3") == [node]
    edges = pd.read_csv(report.parents[1] / "edges.csv").to_numpy()
    neighbours = set(edges[(edges == node).any(axis=1)].ravel()) - {node}
    links = pd.read_parquet(report / "d/links_by_node.parquet").query("source == @node")
    drawn = {title.partition(" · ")[0] for title in texts(tab, "#drawing title")}
    assert drawn >= neighbours | set(links["target"])
    assert len(texts(tab, "#drawing path:not(.predicted)")) >= len(neighbours)
    label = pd.read_parquet(report / "d/predicted_labels.parquet").set_index("id")["label"][node]
    assert texts(tab, "#card .claim")[0].startswith(f"predicted {label}, ")
    assert texts(tab, "#card .who")[: len(links)] == [f"{node} – {v}" for v in links["target"]]
    first = links.iloc[0]
    strong = texts(tab, "#drawing g:has(> .strong) > title")
    assert {title.partition(" · ")[0] for title in strong} == {
        first["target"],
        *first["shared_neighbours"].split(" | ")[:3],
    }
    boxes = "[...document.querySelectorAll('#drawing text')].map(t => t.getBoundingClientRect())"
    frame = "document.querySelector('#drawing').getBoundingClientRect()"
    assert tab.evaluate(f"{boxes}.every(b => b.left >= {frame}.left && b.right <= {frame}.right)")
    assert tab.seen("Runtime.exceptionThrown", "Log.entryAdded") == []
    assert tab.evaluate("document.scripts.length") == 1


def test_the_explorer_works_by_keyboard_alone(report, tab):
    explore(tab, report, typed="$11")
    offered = texts(tab, "#matches button")
    tab.press("ArrowDown", 40)
    assert texts(tab, "#card h3") == [offered[1]]
    tab.press("Enter", 13)
    for _ in range(3):
        tab.press("Tab", 9)
    # The focus passed the first link and its target, and is on the second link.
    ((_, second),) = (each.split(" – ") for each in texts(tab, "#card .active .who"))
    assert texts(tab, "#card .who")[1].endswith(second)
    tab.press("Tab", 9)
    tab.press("Enter", 13)
    assert texts(tab, "#card h3") == [second]


def test_a_name_in_the_answer_opens_in_the_explorer_and_an_unknown_one_is_said_to_be(report, tab):
    explore(tab, report, typed="<b>nobody")
    assert texts(tab, "#notice") == ["“<b>nobody” is not in this graph."]
    assert texts(tab, "#coverage") == ["This page holds all 120 nodes."]
    tab.evaluate("document.querySelectorAll('a.node')[3].click()")
    tab.wait_for("document.querySelector('#card h3')")
    assert texts(tab, "#card h3") == [texts(tab, "a.node")[3]]
