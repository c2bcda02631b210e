"""How often the paired tests tell equal methods apart, and how long their noise takes to find."""

import sys
import time
from itertools import product

import numpy as np

from graphchorus.evaluation.estimates import auc
from graphchorus.evaluation.noise import sampling_noise
from graphchorus.evaluation.paired import contrasts
from graphchorus.tasks.links.splits import RandomLinks
from tests.evaluation.simulated import (
    REGIMES,
    allowed,
    chance_study,
    false_claims,
    label_study,
    link_study,
    normal_study,
    power,
    ranking_study,
)
from tests.graphs import as_graph, random_graph

STUDIES, SEEDS = 1000, (1, 2, 3, 5, 10)
LEAST_FAVOURABLE = {
    "normal scores, two noisy fits": {"methods": 2, "noisy": 2, "ratio": 300, "overlap": 1},
    "normal scores, one noisy fit of four": {"methods": 4, "noisy": 1, "ratio": 30},
}


def random_graph_study(rng, lead, seeds):
    """Real splits of a random graph, on which chance, degree and paths are all worth nothing."""
    graph = as_graph(random_graph(100, 600, rng))
    scores, noises = [], []
    for _ in range(seeds):
        view = RandomLinks().split(graph, rng)["test"]
        a, degrees = view.visible.adjacency.toarray(), view.visible.degrees
        tables = rng.random(a.shape), np.outer(degrees, degrees), a @ a, a @ a @ a
        pairs = np.concatenate([view.positives, view.negatives])
        linked = np.arange(len(pairs)) < len(view.positives)
        values, influences = zip(*(auc(linked, table[*pairs.T]) for table in tables), strict=True)
        scores.append(values)
        noises.append(sampling_noise(influences, view.visible.encode(view.positives), pairs))
    return contrasts(np.array(scores), noises, [True, False, False, False])


def seconds_for_noise(methods=25, links=100_000, nodes=326_000):
    rng = np.random.default_rng(0)
    ends, linked = rng.integers(nodes, size=(2 * links, 2)), np.arange(2 * links) < links
    scores, started = rng.normal(size=(methods, 2 * links)) + linked, time.process_time()
    sampling_noise((auc(linked, own).influence for own in scores), np.arange(links), ends)
    return time.process_time() - started


def main():
    rates = []

    def show(name, study, lead=None, seeds=SEEDS, studies=STUDIES, **regime):
        false = [false_claims(study, studies, seeds=each, **regime) for each in seeds]
        found = [power(study, lead, 200, seeds=each, **regime) for each in seeds if lead]
        print(f"{name:38}", *(f"{x:5.1%}" for x in false), "|", *(f"{x:4.0%}" for x in found))
        rates.extend(rate - allowed(studies) for rate in false)

    print(f"False claims | power, at seeds {SEEDS}")
    for name, (lead, regime) in REGIMES.items():
        show(name, label_study, lead, **regime)
    for name, regime in LEAST_FAVOURABLE.items():
        show(name, normal_study, studies=4 * STUDIES, **regime)
    show("random graphs, at seeds 1, 3 and 10", random_graph_study, seeds=(1, 3, 10), studies=400)
    for metric, fits in product(("auc", "ap", "mrr", "hits@10", "hits@1"), (1, 8)):
        study = chance_study if metric in ("auc", "ap") else ranking_study
        rate = false_claims(study, 4 * STUDIES, metric=metric, fits=fits)
        print(f"One seed of {fits} fits without signal against chance, by {metric}: {rate:.1%}")
        rates.append(rate - allowed(4 * STUDIES))
    shared, ignored = (false_claims(link_study, STUDIES, knows_the_ends=k) for k in (True, False))
    print(f"Links that share nodes: {shared:.1%} ({ignored:.1%} if taken as independent)")
    print(f"The auc and noise of 25 methods on 100,000 links: {seconds_for_noise():.1f} CPU s")
    if max(rates) > 0 or shared > allowed(STUDIES):
        sys.exit("Missed: equal methods were told apart more often than stated.")


if __name__ == "__main__":
    main()
