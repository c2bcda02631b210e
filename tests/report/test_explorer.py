"""What the page holds of a graph, and what it leaves out to stay small."""

import gzip
import json
import re
from base64 import b64decode
from dataclasses import replace

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.graph.rows import Rows
from graphchorus.report.page import explorer
from graphchorus.report.page.explorer import MOST_NEIGHBOURS, Explorer, packed
from graphchorus.report.page.sections import Picture, Section
from graphchorus.report.page.writing import html_page
from graphchorus.report.study_results import DatasetResults, StudyResults
from tests.graphs import hub_graph, random_graph
from tests.report.invented import invented
from tests.report.predicted import PLAIN, as_table, labels_frame, links_frame

PROVENANCE = {"config": "a: 1\n" * 10**6, "versions": [], "checksums": [], "credits": []}


def named(graph, pattern="n{}"):
    return replace(graph, ids=[*map(pattern.format, range(graph.n_nodes))])


def unpacked(text):
    return json.loads(gzip.decompress(b64decode(text)))


def entries(graph, tables=None, most=1000, **stats):
    return unpacked(Explorer(graph, PLAIN | stats, tables or {}).pack(most, 10**7).nodes)


def test_every_node_has_its_degree_and_its_own_neighbours_up_to_a_limit():
    graph = named(hub_graph(600)[0])
    found = entries(graph)
    assert sorted(entry["node"][0] for entry in found) == sorted(graph.ids)
    assert graph.degrees.max() > MOST_NEIGHBOURS
    for entry in found:
        true = {f"n{k}" for k in graph.adjacency[[int(entry["node"][0][1:])]].indices}
        listed = {node[0] for node, *_ in entry["neighbours"]}
        assert entry["degree"] == len(true)
        assert listed <= true
        assert len(listed) == min(len(true), MOST_NEIGHBOURS)


def test_neighbours_come_with_the_directions_and_relations_of_their_links(monkeypatch):
    monkeypatch.setattr(explorer, "EDGES_AT_ONCE", 2)
    rows = Rows(np.array([[0, 1], [2, 0], [0, 1], [1, 0]]), relations=np.array([0, 0, 1, 1]))
    plain = named(Graph.from_pairs(4, rows.pairs, directed=True))
    typed = replace(plain, rows=rows, relation_names=["likes", "pays"])
    links = [[each[2:] for each in entries(graph)[0]["neighbours"]] for graph in (plain, typed)]
    assert links[0] == [[[], []], [None, []]]
    assert links[1] == [[["likes", "pays"], ["pays"]], [None, ["likes"]]]


def test_namesakes_on_two_sides_keep_their_own_predictions():
    sides = np.array([False, False, True, True])
    graph = Graph.from_pairs(4, [[0, 2], [1, 3]], sides=sides, ids=[*"1212"])
    rows = links_frame(["1", "2"], [0, 0], np.random.default_rng(0))
    rows = rows.assign(target="2", source_side=["source", "target"], hit_chance=[0.2, 0.7])
    found = entries(graph, {"links_by_node": as_table("links_by_node", rows)}, bipartite=True)
    listed = {
        tuple(entry["node"][:2]): [(row[0][1][:2], row[1]) for row in group[2]]
        for entry in found
        for group in entry["groups"]
    }
    assert listed == {
        ("1", False): [(["2", True], "20% chance")],
        ("1", True): [(["2", False], "70% chance")],
    }


def test_a_large_graph_keeps_the_top_of_its_predictions_and_then_its_hubs():
    graph = named(hub_graph(5000)[0])
    labels = labels_frame(graph.ids, np.random.default_rng(0))
    found = entries(graph, {"predicted_labels": as_table("predicted_labels", labels)}, most=300)
    ids = [entry["node"][0] for entry in found]
    surest = labels[labels["known_label"] == ""].nlargest(100, "confidence")["id"]
    assert ids[:100] == surest.tolist()
    assert 150 <= len(set(ids)) == len(ids) <= 300
    others = graph.degrees[~np.isin(graph.ids, ids)]
    assert min(entry["degree"] for entry in found[100:]) >= others.max()
    assert all(entry["groups"] for entry in found)


def test_a_small_dataset_leaves_its_room_to_a_large_one():
    graphs = {"large": named(random_graph(1000, 9000)), "small": named(random_graph(10, 20))}
    found = packed({name: Explorer(graph, PLAIN, {}) for name, graph in graphs.items()}, 40_000)
    assert list(found) == list(graphs)
    assert found["small"].held == 10
    assert 25_000 < sum(len(each.nodes) for each in found.values()) <= 40_000


def test_the_page_of_many_datasets_with_long_names_stays_under_5_mb_and_says_what_it_left_out():
    rng, count = np.random.default_rng(0), 150
    graph = replace(random_graph(30, 60), ids=[rng.bytes(800).hex() for _ in range(30)])
    stats = PLAIN | dict.fromkeys(("weighted", "nodes", "edges", "features", "classes"), 0)
    results = [invented({"a": 0.9}, dataset=f"d{k}", experiment=f"e{k}") for k in range(count)]
    planned = {"stats": stats, "files": {}, "about": ""}
    datasets = [
        DatasetResults(planned | {"name": f"d{k}", "title": f"d{k}"}, {"receipt": {}}, [own], [])
        for k, own in enumerate(results)
    ]
    picture = Picture("Ranking", "", b" " * 100_000, (4, 3))
    page = html_page(
        StudyResults("study", False, results, datasets, []),
        {f"d{k}": [Section(f"e{k}", "", [], [[picture]])] for k in range(count)},
        {dataset.name: Explorer(graph, stats, {}) for dataset in datasets},
        {},
        PROVENANCE,
    )
    assert 3e6 < len(page.encode()) < 5e6
    shown = page.count('<h2 class="chapter" id="data/') + page.count('<section id="data/')
    assert re.findall(r"leaves out (.*?) here", page) == [
        "50 datasets",
        f"{2 * count - shown} sections",
        "1 long listing",
    ]
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))
