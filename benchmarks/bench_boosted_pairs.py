"""The boosted scorers against resource allocation: AUC, the top of the list, and CPU time.

Run as `python -m benchmarks.bench_boosted_pairs [graph ...]`.
"""

import sys
import time

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import graphchorus
from graphchorus.evaluation.lists import precision_at
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.registry import MethodSpec, Registry
from graphchorus.steps.fits import Fits
from graphchorus.tasks.links.splits import RandomLinks
from tests.graphs import random_graph

GRAPHS = ["usair", "ns", "pb", "yeast", "celegans", "power", "router", "ecoli"]
METHODS = ["resource_allocation", "boosted_pairs", "boosted_hard_pairs"]
RECIPES = {method: Registry().spec(method, LinkScorer, "") for method in METHODS}
SEEDS, TOP, MOST_SECONDS = (110, 111), 100, 10


def trial(graph, hidden_share, seed):
    view = RandomLinks(test=hidden_share, valid=0).split(graph, np.random.default_rng(seed))["test"]
    runner, asked = Fits(view.visible, seed), np.vstack([view.positives, view.negatives])
    candidates = runner.run(MethodSpec(Candidates(), {}))["pairs"]
    hidden = view.visible.only(view.positives).has_edges(candidates)
    for method, spec in RECIPES.items():
        started = time.process_time()
        scores = runner.score(spec, np.vstack([asked, candidates]))
        yield {
            "method": method,
            "seconds": time.process_time() - started,
            "auc": 100 * roc_auc_score(graph.has_edges(asked), scores[: len(asked)]),
            "found": TOP * precision_at(TOP, hidden, scores[len(asked) :]),
        }


def main(names):
    warming = random_graph()
    Fits(warming, 0).score(RECIPES["boosted_pairs"], warming.edges)
    table = pd.DataFrame(
        {"graph": name, "hidden": share, **row}
        for name in names
        for share in (0.1, 0.5)
        for seed in SEEDS
        for row in trial(graphchorus.read_graph(builtin=name), share, seed)
    )
    for figure in ("auc", "found", "seconds"):
        means = table.pivot_table(figure, ["hidden", "method"], "graph", sort=False)
        print(f"\n{figure}\n{means.assign(mean=means.mean(axis=1)).round(2).to_string()}")

    found = table.groupby("method")["found"].mean()
    if found["boosted_hard_pairs"] <= found["resource_allocation"]:
        sys.exit("Missed: the hard scorer's list holds no more links than resource allocation's.")
    if table["seconds"][table["graph"].isin(GRAPHS)].max() > MOST_SECONDS:
        sys.exit(f"Missed: a split took more than {MOST_SECONDS} CPU seconds.")


if __name__ == "__main__":
    main(sys.argv[1:] or GRAPHS)
