"""How often the paired tests tell equal methods apart, and how long their noise takes to find."""

import sys
import time

import numpy as np

from graphchorus.data.splits.links import RandomLinks
from graphchorus.evaluation.estimates import auc
from graphchorus.evaluation.noise import sampling_noise
from graphchorus.evaluation.paired import contrasts
from tests.evaluation.simulated import ALLOWED, REGIMES, false_claims, label_study, link_study
from tests.graphs import as_graph, random_network

UNSTABLE = {
    f"unstable training, seeds: {seeds}": {"seeds": seeds, "pool": 200, "wobble": 0.3}
    for seeds in (1, 2, 3)
}


def random_graph_study(rng, lead, seeds):
    """Real splits of a random graph, on which chance, degree and paths are all worth nothing."""
    graph = as_graph(random_network(100, 600, rng))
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
    return contrasts(np.array(scores), noises)


def seconds_for_noise(methods=25, links=100_000, nodes=326_000):
    rng = np.random.default_rng(0)
    ends, linked = rng.integers(nodes, size=(2 * links, 2)), np.arange(2 * links) < links
    scores, started = rng.normal(size=(methods, 2 * links)) + linked, time.process_time()
    sampling_noise((auc(linked, own).influence for own in scores), np.arange(links), ends)
    return time.process_time() - started


def main():
    rates = {name: false_claims(label_study, **regime) for name, regime in REGIMES.items()}
    rates["links that share nodes"] = false_claims(link_study)
    for seeds in (1, 3, 10):
        rates[f"random graphs, seeds: {seeds}"] = false_claims(random_graph_study, seeds=seeds)
    beyond = {name: false_claims(label_study, **regime) for name, regime in UNSTABLE.items()}
    beyond["shared nodes ignored"] = false_claims(link_study, knows_the_ends=False)
    for title, table in {"Promised": rates, "Not promised": beyond}.items():
        print(f"{title}:", *(f"  {rate:6.1%}  {name}" for name, rate in table.items()), sep="\n")
    print(f"The auc and noise of 25 methods on 100,000 links: {seconds_for_noise():.1f} CPU s")
    if max(rates.values()) > ALLOWED:
        sys.exit("Missed: equal methods were told apart more often than stated.")


if __name__ == "__main__":
    main()
