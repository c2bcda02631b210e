"""node2vec on our kernel against gensim, side by side at equal settings.

Run as `python -m tests.benchmarks.bench_embeddings`. Each seed hides a tenth of the links and
embeds the rest; those vectors then score the hidden links, and classify half of the nodes from the
other half. Times include the walks, which both engines get from our kernel.
"""

import sys
import time
from typing import NamedTuple

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

import graphchorus
from graphchorus.data.splits.links import RandomLinks
from graphchorus.data.splits.nodes import FractionNodes
from graphchorus.methods.base import Classifier, Embedder, LinkScorer
from graphchorus.methods.recipes import Roster
from graphchorus.methods.running import Runner
from graphchorus.seeding import generator
from tests.graphs import random_network

SEEDS = range(5)
LEAST_SPEED_UP = 5
LARGEST_GAP = 0.015


class Result(NamedTuple):
    seconds: float
    macro_f1: float
    link_auc: float


def measure(graph, method, seed):
    view = RandomLinks(test=0.1, valid=0).split(graph, generator(seed, "split"))["test"]
    known, test, _ = FractionNodes(train=0.5, valid=0).split(graph, graph.labels, seed)
    runner = Runner(view.visible, seed, known)

    started = time.process_time()
    runner.run(recipe(method, Embedder))
    seconds = time.process_time() - started

    classes = runner.run(recipe(method, Classifier))["scores"][test.nodes].argmax(axis=1)
    pairs = np.concatenate([view.positives, view.negatives])
    linked = np.arange(len(pairs)) < len(view.positives)
    return Result(
        seconds,
        f1_score(test.classes, classes, average="macro"),
        roc_auc_score(linked, runner.score(recipe(method, LinkScorer), pairs)),
    )


def recipe(method, role):
    return Roster().recipe(method, role, "method")


def compare(graph, seeds, **settings):
    """The mean results of our kernel and of gensim, which take turns to share any load."""
    methods = [{"method": "node2vec", "engine": e, **settings} for e in ("numba", "gensim")]
    for method in methods:
        Runner(random_network(), 0).run(recipe(method, Embedder))  # Compile and import.
    results = [[measure(graph, method, seed) for method in methods] for seed in seeds]
    return [Result(*means) for means in np.mean(results, axis=0)]


def missed_targets(ours, gensim):
    if (speed_up := gensim.seconds / ours.seconds) < LEAST_SPEED_UP:
        yield f"node2vec is {speed_up:.1f}× as fast as gensim; the target is {LEAST_SPEED_UP}×."
    for metric in ("macro_f1", "link_auc"):
        if abs(gap := getattr(ours, metric) - getattr(gensim, metric)) > LARGEST_GAP:
            yield f"node2vec's {metric} is {gap:+.3f} from gensim's; the limit is {LARGEST_GAP}."


def main():
    ours, gensim = compare(graphchorus.read_graph(builtin="cora"), SEEDS)
    print(f"| node2vec on Cora, {len(SEEDS)} seeds | CPU seconds | Speed | Macro F1 | Link AUC |")
    print("|---|--:|--:|--:|--:|")
    for name, (seconds, f1, auc) in {"graphchorus": ours, "gensim": gensim}.items():
        print(
            f"| {name} | {seconds:.2f} | {gensim.seconds / seconds:.1f}× | {f1:.3f} | {auc:.3f} |"
        )
    if missed := list(missed_targets(ours, gensim)):
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
