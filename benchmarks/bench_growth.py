"""How every step's time and memory grow with ten times the edges, beside what it expects.

Run as `python -m benchmarks.bench_growth [method ...] [--nodes N]`. docs/scale.md gives the
method. Each step gets a process of its own, and first runs on a tiny graph to load its libraries.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from benchmarks.measuring import Usage, measure, resident_mb
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, EdgeClassifier, Embedder, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.registry import MethodSpec, Registry
from graphchorus.steps.fits import Fits
from graphchorus.steps.stores import FolderStore
from tests.graphs import as_graph, hub_graph, with_topics

MOST_GROWTH = 13
FLOOR = Usage(seconds=0.02, mb=10)
"""Smaller figures are mostly noise, so a ratio divides by at least these."""
TINY, NODES, NODES_IF_SLOW = 300, 5000, 1000
N_CLASSES, N_WORDS = 8, 500
HEADS = [("deepwalk", role) for role in (LinkScorer, Classifier, EdgeClassifier)]
HEADS += [({"method": "deepwalk", "head": "logistic_hadamard"}, LinkScorer)]


class Case(NamedTuple):
    spec: MethodSpec
    featured: bool

    @property
    def title(self):
        return self.spec.method.name() + ", with features" * self.featured


class Row(NamedTuple):
    title: str
    nodes: int
    small: Usage
    large: Usage
    job: Usage
    """The larger run, with the start of its process."""
    expected: Cost

    @property
    def growth(self):
        return Usage(*np.divide(self.large, np.maximum(self.small, FLOOR)))


def shortened(name):
    """One walk a node, up to five epochs without early stopping, and one path at both sizes."""
    fields = method_class(name).model_fields
    epochs = min(ceil((fields["epochs"].default or 1) / 40), 5) if "epochs" in fields else None
    values = {"walks": 1, "edge_walks": 1, "epochs": epochs, "patience": epochs}
    values |= {"exact_up_to": 0, "part_size": 10**9}
    values |= {"width": 16} if name == "gcn" else {}
    return {key: value for key, value in values.items() if key in fields}


def cases(names):
    """Each step that these methods stand on, once, and after those that it reads."""
    registry = Registry({name: shortened(name) for name in method_modules()})
    asked = [(name, role) for name in names for role in own_roles(method_class(name))]
    asked += HEADS if "deepwalk" in names else []
    specs = [registry.spec(entry, role, "growth") for entry, role in asked]
    specs += [MethodSpec(Candidates(), {})] if "resource_allocation" in names else []
    steps = [part for spec in specs for part in reversed(list(spec.walk()))]
    found = {}
    for part in sorted(steps, key=lambda part: part.on is not None):
        for featured in with_features_or_not(part.method):
            found.setdefault(Case(part, featured).title, Case(part, featured))
    return list(found.values())


def with_features_or_not(method):
    if method.obstacle(replace(stats_like(TINY), features=0)):
        return [True]
    return [False, True] if "features" in method.uses else [False]


def own_roles(method):
    if issubclass(method, Embedder):
        return [Embedder]
    return [role for role in (LinkScorer, Classifier) if method.plays(role)]


def pose(case, n_nodes):
    """Fits on a graph, its statistics, and a pair to score for every twentieth edge."""
    rng = np.random.default_rng(0)
    whole, classes = hub_graph(n_nodes, N_CLASSES)
    hidden = rng.choice(whole.edges, len(whole.edges) // 40, replace=False)
    graph = whole.without(hidden)
    pairs = np.concatenate([hidden, rng.integers(n_nodes, size=hidden.shape)])
    if case.featured:
        graph = with_topics(graph, classes, N_WORDS)
    if isinstance(case.spec.method, EdgeClassifier):
        classes = classes[graph.edges[:, 0]]
    labelled = rng.permutation(len(classes))[: len(classes) // 10]
    train, valid, _ = np.split(labelled, np.array([3, 4]) * len(labelled) // 5)
    labels = KnownLabels.of(np.eye(N_CLASSES, dtype=bool)[classes], train, valid)
    stats = replace(as_graph(graph).stats(), classes=N_CLASSES, labelled_nodes=n_nodes // 10)
    return Fits(graph, 0, labels, store=FolderStore()), stats, pairs


def phases(method):
    """False for the method's fit and True for its scoring of pairs, as far as it has them."""
    if not isinstance(method, LinkScorer):
        return [False]
    return [False, True] if method.learns() else [True]


def expectation(method, stats, scoring):
    return method.scoring_cost(stats, stats.edges // 20) if scoring else method.cost(stats)


def run(case, n_nodes, scoring, least_seconds=0.5):
    fits, stats, pairs = pose(case, n_nodes)
    expected = expectation(case.spec.method, stats, scoring)
    return measure(fits, case.spec, pairs if scoring else None, least_seconds), expected


def warm_up(*cases):
    for case in cases:
        for scoring in phases(case.spec.method):
            run(case, TINY, scoring, least_seconds=0)


def rows_of(case, n_nodes):
    warm_up(case)
    start, rows = Usage(time.process_time(), resident_mb()), []
    for scoring in phases(case.spec.method):
        (small, _), (large, expected) = (run(case, n, scoring) for n in (n_nodes, 10 * n_nodes))
        title = case.title + ", scoring" * (scoring and len(phases(case.spec.method)) > 1)
        rows.append(Row(title, n_nodes, small, large, Usage(*np.add(start, large)), expected))
    return rows


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
        return process.submit(function, *arguments).result()


def smaller_size(spec):
    """Smaller graphs for a method that would keep us waiting."""
    stats = stats_like(10 * NODES)
    costs = [
        expectation(part.method, stats, s) for part in spec.walk() for s in phases(part.method)
    ]
    return NODES_IF_SLOW if max(cost.seconds for cost in costs) > 45 else NODES


def stats_like(n):
    return GraphStats(n, 4 * n, n // 20, N_WORDS, N_CLASSES, n // 10, feature_entries=20 * n)


def show(row, limited):
    print(
        f"| {row.title}{' †' * limited} | {row.nodes:,} "
        f"| {row.small.seconds:.2f} | {row.large.seconds:.2f} | {row.growth.seconds:.1f} "
        f"| {row.small.mb:.0f} | {row.large.mb:.0f} | {row.growth.mb:.1f} "
        f"| {row.job.seconds:.1f} ({row.expected.seconds:.1f}) "
        f"| {row.job.mb:.0f} ({row.expected.mem_mb:.0f}) |",
        flush=True,
    )


def missed_targets(case, n_nodes, second_try=False):
    """A step that grows too fast is judged on larger graphs, which both outgrow the cache."""
    limited = bool(case.spec.method.obstacle(stats_like(10**10)))
    rows = in_new_process(rows_of, case, n_nodes)
    for row in rows:
        show(row, limited)
        yield from over_request(row)
    growth = max(max(row.growth) for row in rows)
    if growth <= MOST_GROWTH or limited:
        return
    if second_try:
        yield f"{case.title} grew {growth:.1f}×, and states no limit."
    else:
        yield from missed_targets(case, 4 * n_nodes, second_try=True)


def over_request(row):
    if row.job.mb > row.expected.requested_mb:
        yield f"{row.title}: it took {row.job.mb:.0f} MB, but requests {row.expected.requested_mb}."
    if (minutes := row.job.seconds / 60) > row.expected.requested_minutes:
        yield f"{row.title}: it took {minutes:.0f} minutes, which is more than it requests."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", default=list(method_modules()))
    parser.add_argument("--nodes", type=int, help="the smaller graph's size")
    options = parser.parse_args()
    print("| Step | Nodes | CPU s | at 10× | Growth | MB | at 10× | Growth ", end="")
    print("| Job at 10×, s (expected) | MB (expected) |\n|---|" + "--:|" * 9)
    chosen, missed = cases(options.methods), []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        in_new_process(warm_up, *chosen)  # Compiles the kernels.
        for case in chosen:
            missed += missed_targets(case, options.nodes or smaller_size(case.spec))
    print("\n† The planner enforces a limit on it.", flush=True)
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
