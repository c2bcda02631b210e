"""node2vec on our kernel against gensim and ensmallen, side by side at equal settings.

Run as `python -m benchmarks.bench_embeddings`. Each seed hides a tenth of the links and
embeds the rest; those vectors then score the hidden links, and classify half of the nodes from the
other half. Times include the walks, which gensim gets from our kernel.
"""

import os
import platform
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

import graphchorus
from benchmarks.ensmallen_peer import EnsmallenNode2vec
from graphchorus.common.seeding import generator
from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.embedders.node2vec import Node2vec
from graphchorus.methods.registry import MethodSpec, Registry
from graphchorus.steps.fits import Fits
from graphchorus.tasks.links.splits import RandomLinks
from graphchorus.tasks.nodes.splits import FractionNodes
from tests.graphs import random_graph

SEEDS = range(3)
WALKS = {"cora": 10, "pubmed": 1}
LEAST_SPEED_UP = {"gensim": 9, "ensmallen": 4}
LARGEST_LOSS = 0.015
OLDER_CPUS = {"AVX2": "haswell", "SSE2": "generic"} if platform.machine() == "x86_64" else {}


class Result(NamedTuple):
    seconds: float
    macro_f1: float
    link_auc: float


def measure(dataset, embedder, seed):
    graph = graphchorus.read_graph(builtin=dataset)
    view = RandomLinks(test=0.1, valid=0).split(graph, generator(seed, "split"))["test"]
    known, test, _ = FractionNodes(train=0.5, valid=0).split(graph, graph.labels, seed)
    runner, embedding = Fits(view.visible, seed, known), MethodSpec(embedder, {})
    classifier, scorer = (
        replace(Registry().spec("node2vec", role, "method"), inputs={"embedding": embedding})
        for role in (Classifier, LinkScorer)
    )

    Fits(random_graph(10, 20), 0).run(embedding)  # Compile and import.
    started = time.process_time()
    runner.run(embedding)
    seconds = time.process_time() - started

    classes = runner.run(classifier)["scores"][test.nodes].argmax(axis=1)
    pairs = np.concatenate([view.positives, view.negatives])
    linked = np.arange(len(pairs)) < len(view.positives)
    return Result(
        seconds,
        f1_score(test.classes, classes, average="macro"),
        roc_auc_score(linked, runner.score(scorer, pairs)),
    )


def compare(dataset):
    """Each one's mean result. They take turns, to share any load."""
    walks = WALKS[dataset]
    embedders = {
        "graphchorus": Node2vec(walks=walks),
        "gensim": Node2vec(walks=walks, engine="gensim"),
        "ensmallen": EnsmallenNode2vec(walks=walks),
    }
    turns = [[measure(dataset, each, seed) for each in embedders.values()] for seed in SEEDS]
    means = dict(zip(embedders, np.mean(turns, axis=0), strict=True))
    for instructions, cpu in OLDER_CPUS.items():
        means[f"graphchorus, {instructions} only"] = compiled_for(
            cpu, dataset, Node2vec(walks=walks)
        )
    return {name: Result(*mean) for name, mean in means.items()}


def compiled_for(cpu, dataset, embedder):
    """Our mean result in a process whose kernels use only the instructions of an older CPU."""
    older = patch.dict(os.environ, NUMBA_CPU_NAME=cpu, NUMBA_CPU_FEATURES="")
    with older, ProcessPoolExecutor(1, get_context("spawn")) as process:
        return np.mean(list(process.map(partial(measure, dataset, embedder), SEEDS)), axis=0)


def missed_targets(results):
    ours = results["graphchorus"]
    for name, target in LEAST_SPEED_UP.items():
        if (speed_up := results[name].seconds / ours.seconds) < target:
            yield f"node2vec is {speed_up:.1f}× as fast as {name}; the target is {target}×."
        for metric in ("macro_f1", "link_auc"):
            if (loss := getattr(results[name], metric) - getattr(ours, metric)) > LARGEST_LOSS:
                yield f"node2vec's {metric} is {loss:.3f} below {name}'s, over {LARGEST_LOSS}."


def main():
    print(
        f"| Graph | node2vec, {len(SEEDS)} seeds | CPU seconds | Relative | Macro F1 | Link AUC |"
    )
    print("|---|---|--:|--:|--:|--:|")
    missed = []
    for dataset in WALKS:
        results = compare(dataset)
        for name, (seconds, f1, auc) in results.items():
            times = f"{seconds:.2f} | {seconds / results['graphchorus'].seconds:.1f}×"
            print(f"| {dataset} | {name} | {times} | {f1:.3f} | {auc:.3f} |", flush=True)
        missed += [f"{dataset}: {miss}" for miss in missed_targets(results)]
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
