"""The link chorus and its members on the eight graphs of SEAL, and on HeaRT's two splits.

Run as `python -m benchmarks.bench_ranker [--seeds 0 1 2] [--methods ...] [graph ...]`. Only the
test view is fitted. The defaults were chosen on seeds from 100, and with `--part valid`.
"""

import argparse
import sys
import time

import numpy as np
import pandas as pd
from scipy.stats import ttest_rel

import graphchorus
from graphchorus.evaluation.links import Scored, link_estimate
from graphchorus.workflow.plan import Plan

SEAL = ["usair", "ns", "pb", "yeast", "celegans", "power", "router", "ecoli"]
PAIRS = {"auc": "balanced", "precision@100": "candidates", "mrr": "ranking", "hits@100": "balanced"}
METRICS = dict.fromkeys(SEAL, ("auc", "precision@100"))
METRICS |= {"heart_citeseer": ("mrr",), "heart_pubmed": ("hits@100",)}
TARGETS = {"auc": 97.4, "precision@100": 67, "mrr": 36, "hits@100": 92}


def trial(graph, seed, methods, part):
    """Each method's scores. The first one's seconds include those of its members."""
    experiment = {"task": "links", "seeds": [seed], "methods": methods}
    study = {"effort": "quick", "datasets": {graph: {}}, "experiments": {"links": experiment}}
    given = {graph: graphchorus.read_graph(builtin=graph)}
    plan = Plan(study | {"embeddings": False, "predict": False}, given=given)
    (links,), dataset, value = plan.experiments, plan.datasets[graph], plan.runner.value
    holdout = links.holdout(dataset, seed)
    for metric in METRICS[graph]:
        drawn = holdout.pairs(PAIRS[metric], part)
        labels = value(drawn.labels)
        for method, spec in links.measured(dataset).items():
            own, started = spec.for_lists() if drawn.candidates else spec, time.process_time()
            scores = value(holdout.view(part).scores(own, drawn.pairs))["scores"]
            seconds, scored = (
                time.process_time() - started,
                Scored(scores[labels["positives"]], scores[labels["negatives"]]),
            )
            if metric == "hits@100":
                # HeaRT ranks every link among the one shared set of negatives.
                shape = len(scored.positives), len(scored.negatives)
                scored = scored._replace(negatives=np.broadcast_to(scored.negatives, shape))
            found = link_estimate(metric, part, {part: scored})
            margin = 196 * np.linalg.norm(found.influence)
            yield graph, seed, metric, method, 100 * found.value, margin, seconds


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("graphs", nargs="*", default=list(METRICS))
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--methods", nargs="+", default=["chorus"])
    parser.add_argument("--part", default="test")
    parser.add_argument("--csv", help="where to keep every score")
    given = parser.parse_args()
    runs = [(graph, seed) for graph in given.graphs for seed in given.seeds]
    table = pd.DataFrame(
        [row for run in runs for row in trial(*run, given.methods, given.part)],
        columns=["graph", "seed", "metric", "method", "score", "margin", "seconds"],
    )
    if given.csv:
        table.to_csv(given.csv, index=False)
    missed, first = [], given.methods[0]
    for metric, own in table.groupby("metric", sort=False):
        means = own.pivot_table("score", "method", "graph", sort=False)
        print(f"\n{metric}\n{means.assign(mean=means.mean(axis=1)).round(2).to_string()}")
        about = own[own["method"] == first].groupby("graph", sort=False)[["margin", "seconds"]]
        print(f"{first}, for one seed: its 95% margin and CPU time")
        print(about.mean().T.round(1).to_string())
        if min(means.shape) > 1:
            p = ttest_rel(means.loc[first], means.drop(first).max()).pvalue
            print(f"Against the best other method on each graph, a paired t-test gives p = {p:.2g}")
        missed += [metric] * bool(means.loc[first].mean() < TARGETS[metric])
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
