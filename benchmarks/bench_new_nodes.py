"""A model that is carried to new nodes, against a full refit: scores and CPU time.

Run as `python -m benchmarks.bench_new_nodes [graph ...] [--method M] [--effort E] [--seeds S ...]`.
"""

import argparse
import sys
import time
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import graphchorus as gc
from graphchorus.graph.graph import STRUCTURE
from graphchorus.graph.negatives import are_non_edges

GRAPHS = ["cora", "pubmed", "dblp-featureless"]
NEW, HIDDEN_LINKS, NEGATIVES = 0.05, 0.3, 10
MOST_LOSS, MOST_TIME = 2, 0.2


def with_structure(graph, structure, **fields):
    return replace(graph, **{name: getattr(structure, name) for name in STRUCTURE}, **fields)


def problems(whole, rng):
    """For each task: the graph without the new nodes, the one with them, and a model's score."""
    new = rng.choice(whole.n_nodes, round(NEW * whole.n_nodes), replace=False)
    old, ids = np.setdiff1d(np.arange(whole.n_nodes), new), whole.id_values
    whole = replace(whole, public_splits=None, names=None)
    fields = {"ids": ids[old].tolist(), "labels": whole.labels[old]}
    before = with_structure(whole, whole.subgraph(old), **fields)
    unlabelled = replace(whole, labels=whole.labels & np.isin(np.arange(len(ids)), old)[:, None])

    def accuracy(model):
        truth = np.array(whole.classes)[whole.labels[new].argmax(axis=1)]
        return np.mean(model.predict_nodes()["label"].to_numpy()[new] == truth)

    theirs = rng.permutation(whole.edges[np.isin(whole.edges, new).any(axis=1)])
    links = theirs[: round(HIDDEN_LINKS * len(theirs))]
    ends = np.where(np.isin(links[:, 0], new), *links.T).repeat(NEGATIVES)
    others = np.column_stack([ends, rng.choice(np.flatnonzero(whole.degrees), len(ends))])
    pairs = np.vstack([links, others[are_non_edges(whole, others)]])

    def auc(model):
        return roc_auc_score(
            np.arange(len(pairs)) < len(links), model.score_pairs(ids[pairs])["score"]
        )

    yield "nodes", before, unlabelled, accuracy
    yield "links", before, with_structure(unlabelled, whole.without(links)), auc


def read(name):
    graph = gc.read_graph(builtin=name.removesuffix("-featureless"))
    return replace(graph, features=None) if name.endswith("-featureless") else graph


def timed(score, make):
    started = time.process_time()
    return 100 * score(make()), time.process_time() - started


def trial(name, seed, tasks, options):
    for task, before, after, score in problems(read(name), np.random.default_rng(seed)):
        if task in tasks:
            model = gc.fit(before, task, seed=seed, **options)
            carried = timed(score, lambda: model.with_graph(after))  # noqa: B023
            refitted = timed(score, lambda: gc.fit(after, task, seed=seed, **options))  # noqa: B023
            yield name, task, *carried, *refitted


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("graphs", nargs="*", default=GRAPHS)
    parser.add_argument("--tasks", nargs="+", default=["nodes", "links"])
    parser.add_argument("--seeds", nargs="+", type=int, default=range(3))
    parser.add_argument("--method", default="chorus")
    parser.add_argument("--effort", default="quick")
    given = parser.parse_args()
    options = {"method": given.method, "effort": given.effort}
    rows = (
        r
        for name in given.graphs
        for s in given.seeds
        for r in trial(name, s, given.tasks, options)
    )
    columns = ["graph", "task", "carried", "carried s", "refitted", "refitted s"]
    trials = pd.DataFrame(rows, columns=columns).eval("loss = refitted - carried")
    table = trials.groupby(columns[:2], sort=False).mean()
    table["its error"] = trials.groupby(columns[:2])["loss"].sem()
    table["share of time"] = table["carried s"] / table["refitted s"]
    print(table.round(2).to_string())
    if table["loss"].max() > MOST_LOSS or table["share of time"].max() > MOST_TIME:
        sys.exit(f"Missed: within {MOST_LOSS} points of a refit, in {MOST_TIME:.0%} of its time.")


if __name__ == "__main__":
    main()
