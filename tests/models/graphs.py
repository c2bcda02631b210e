"""A company of three teams, as frames, at an earlier and a later date."""

import numpy as np
import pandas as pd

import graphchorus as gc
from tests.graphs import community_graph

GRAPH, TEAM = community_graph(90, 3, inside=0.3, across=0.01)
LINKS = pd.DataFrame(GRAPH.edges + 100, columns=["source", "target"])
PEOPLE = pd.DataFrame(
    {
        "id": np.arange(90) + 100,
        "team": np.array(["red", "green", "blue"])[TEAM],
        "age": np.random.default_rng(0).normal(30 + 5 * TEAM, 4).round(1),
        "office": np.random.default_rng(1).choice(["north", "south"], 90),
    }
)
NEWCOMERS = [105, 140, 175]


PEOPLE_OF = {
    "team": PEOPLE,
    "pay": PEOPLE.assign(team=np.random.default_rng(2).normal(40 + 9 * TEAM, 3).round(2)),
    "red": PEOPLE.assign(team=PEOPLE["team"].where(TEAM == 0)),
}
"""With other kinds of label: a number, and a class without negatives."""


def earlier(label="team"):
    links = LINKS[~LINKS.isin(NEWCOMERS).any(axis=1)]
    return gc.read_graph(links, nodes=PEOPLE_OF[label][~PEOPLE["id"].isin(NEWCOMERS)], label="team")


def later(people=None, label="team"):
    """The newcomers' teams are unknown."""
    unknown = PEOPLE.assign(team=PEOPLE_OF[label]["team"].mask(PEOPLE["id"].isin(NEWCOMERS)))
    return gc.read_graph(LINKS, nodes=unknown if people is None else people, label="team")


def answers(model):
    """Everything that a model can be asked, as tables."""
    tables = {}
    if model.task in ("links", "reconstruction"):
        tables["top_links"] = model.top_links(20)
        tables["links_for"] = model.links_for([101, 150], top=5)
        tables["score_pairs"] = model.score_pairs([(101, 102), (101, 150), (189, 103)])
    if model.task == "edge_labels":
        tables |= {"edges": model.predict_edges(), "pairs": model.label_pairs([(101, 150)])}
    if model.task == "nodes":
        tables |= {"labels": model.predict_nodes(), "scores": model.class_scores()}
    if model.task in ("node_ranking", "node_values"):
        tables["nodes"] = model.predict_nodes()
    if "vectors" in model.fits[0].learner.arrays:
        tables |= {"vectors": model.vectors(), "edge_vectors": model.edge_vectors()}
    return tables
