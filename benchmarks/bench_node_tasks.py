"""The default methods of the tasks of nodes against the published figures.

Run as `python -m benchmarks.bench_node_tasks [part ...] [--splits N]`.
"""

import argparse
import sys
import time
from dataclasses import replace

import numpy as np

import graphchorus as gc
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Classifier
from graphchorus.methods.calling import Call
from graphchorus.methods.registry import Registry
from graphchorus.tasks.node_ranking.splits import HiddenMembers

COUNTIES = {"election": 0.75, "income": 0.80, "education": 0.72, "unemployment": 0.78}
CITATIONS = {"cora": 0.855, "citeseer": 0.75, "pubmed": 0.825}
WITHOUT_LABELS = {"method": "residual_sage", "label_inputs": False}


def evaluated(name, task, metric, splits, least, methods=("chorus",), effort="standard"):
    """Each method's test score with its 95% interval. The first must reach `least`."""
    started, graph = time.process_time(), gc.read_graph(builtin=name)
    ranking = gc.evaluate(
        graph, task, list(methods), effort, metrics=[metric], seeds=splits
    ).ranking
    print(f"{name}, {metric}: {(time.process_time() - started) / splits:.0f} CPU s a split")
    print(ranking[["method", "mean", "low", "high"]].round(4).to_string(index=False), flush=True)
    chorus = ranking.loc[ranking["method"] == "chorus", "mean"]
    return chorus.empty or chorus.item() >= least


def genes(splits):
    """Recall@100 over ten folds of each list, averaged over the folds and then over the lists."""
    graph = gc.read_graph(builtin="disease_genes")
    cells, split, reached = np.argwhere(graph.labels), HiddenMembers(folds=10, valid=False), {}
    entries = {
        "degree": "degree",
        "random_walk": "random_walk",
        "alone": {"method": "association", "borrow": False},
        "borrowing": "association",
    }
    for name, entry in entries.items():
        method, started = Registry().spec(entry, Classifier, name).method, time.process_time()
        recalls = np.full((splits, len(graph.classes)), np.nan)
        for fold in range(splits):
            hidden = np.zeros(graph.labels.shape, bool)
            hidden[tuple(cells[split.divide(graph, graph.labels, fold).test].T)] = True
            shown = graph.labels & ~hidden
            known = KnownLabels.of_members(shown, np.arange(graph.n_nodes))
            scores = Call(method, fold, graph.structure(), {}, known).fit()[0]["scores"]
            order = np.random.default_rng(fold).permutation(graph.n_nodes)
            top = np.argpartition(np.where(shown, 1, -scores)[order].T.copy(), 100)[:, :100]
            hits, sizes = np.take_along_axis(hidden.T, order[top], 1).sum(1), hidden.sum(0)
            recalls[fold, sizes > 0] = hits[sizes > 0] / sizes[sizes > 0]
        lists = np.nanmean(recalls[:, ~np.isnan(recalls).all(axis=0)], axis=0)
        reached[name], margin = lists.mean(), 1.96 * lists.std() / np.sqrt(len(lists))
        print(
            f"{name}: recall@100 {reached[name]:.4f} ± {margin:.4f} on {len(lists):,} lists; "
            f"without every fourth, {np.delete(lists, np.s_[::4]).mean():.4f}; "
            f"{time.process_time() - started:.0f} CPU s",
            flush=True,
        )
    return reached["alone"] >= 0.19


def minesweeper(splits):
    evaluated("minesweeper", "node_ranking", "auc", splits, 0, [WITHOUT_LABELS])
    return evaluated("minesweeper", "node_ranking", "auc", splits, 0.99)


def tolokers(splits):
    return evaluated("tolokers", "node_ranking", "auc", splits, 0.863)


def reddit(splits):
    # The record of 9.7, less two standard errors of its ten splits.
    return evaluated("reddit", "node_ranking", "ap", splits, 0.097 - 2 * 0.013 / np.sqrt(10))


def counties(splits):
    reached = [
        evaluated(f"counties_{name}", "node_values", "r2", splits, least)
        for name, least in COUNTIES.items()
    ]
    return all(reached)


def citations(splits):
    """On the one public split, so three seeds are enough. No validation label trains a member."""
    reached = [
        evaluated(name, "nodes", "accuracy", min(splits, 3), least, effort="thorough")
        for name, least in CITATIONS.items()
    ]
    return all(reached)


def coverage(splits):
    """Of the intervals, on a fifth of the counties whose values `fit` was not given."""
    shares = []
    for seed, name in enumerate(COUNTIES):
        graph = gc.read_graph(builtin=f"counties_{name}")
        hidden = np.random.default_rng(seed).random(graph.n_nodes) < 0.2
        shown = replace(graph, values=np.where(hidden, np.nan, graph.values))
        table, truth = (
            gc.fit(shown, "node_values", effort="quick").predict_nodes()[hidden],
            graph.values[hidden],
        )
        shares.append(((table["low"] <= truth) & (truth <= table["high"])).mean())
        print(f"{name}: {shares[-1]:.1%} of {hidden.sum()} held-out values covered", flush=True)
    return 0.87 <= min(shares) <= max(shares) <= 0.93


def hit_chances(splits):
    """Their sum over the first 100 rows of each list, against the held-out members there."""
    ratios = []
    for name in ("disease_genes", "tolokers", "reddit"):
        graph, rng = gc.read_graph(builtin=name), np.random.default_rng(0)
        # A sixth of the members is a fifth of those left. With negatives, whole nodes are hidden.
        share, shape = (
            (1 / 6, graph.labels.shape) if graph.multi_label else (0.4, (graph.n_nodes, 1))
        )
        hidden = graph.labels & (rng.random(shape, np.float32) < share)
        shown = replace(graph, labels=graph.labels & ~hidden, public_splits=None)
        table = gc.fit(shown, "node_ranking", effort="quick").predict_nodes().query("~known")
        for depth in (100,) if graph.multi_label else (100, 1000):
            top, places = table[table["rank"] <= depth], (graph.ids, graph.classes)
            node, kind = ({text: k for k, text in enumerate(own)} for own in places)
            hits = hidden[top["id"].map(node), top["class"].map(kind)].sum()
            ratios.append((expected := top["hit_chance"].sum()) / hits)
            print(f"{name}, first {depth}: expected {expected:.1f}, found {hits}", flush=True)
    return 0.75 <= min(ratios) <= max(ratios) <= 1.25


def main():
    parts = {
        f.__name__: f
        for f in (genes, minesweeper, tolokers, reddit, counties, citations, coverage, hit_chances)
    }
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=[*parts])
    parser.add_argument("--splits", type=int, default=10)
    given = parser.parse_args()
    if missed := [name for name in given.parts if not parts[name](given.splits)]:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
