"""The one pass over the events, against a definition that looks at all earlier ones."""

import numpy as np
import pytest

from graphchorus.graph.graph import Graph
from graphchorus.graph.rows import Rows
from graphchorus.methods.ranker.history import LIFETIMES, REACHES, TICKS, TIMED_LIFETIMES, History

UNITS = np.array([4000.0, 900.0])


def random_events(directed):
    """No node has more partners than the kernel follows."""
    rng = np.random.default_rng(0)
    pairs = np.array([rng.choice(9, 2, replace=False) for _ in range(70)])
    rows = Rows(pairs, rng.uniform(1, 3, 70), rng.integers(30, size=70).astype(float))
    return Graph.from_pairs(10, pairs[:0], directed=directed).of_rows(rows)


def plain(graph, u, v, now):
    earlier = graph.rows[graph.times < now]
    (a, b), times = earlier.pairs.T, earlier.times
    ages = np.array([(times > time).sum() for time in times])
    partners = [{*b[a == node], *a[b == node]} for node in range(graph.n_nodes)]

    def between(x, y):
        return ((a == x) & (b == y)) | ((a == y) & (b == x))

    def fresh(x, y):
        return 1 / (1 + ages[between(x, y)].min() / (REACHES[0] * UNITS[0]))

    if not graph.directed and (len(partners[v]), v) < (len(partners[u]), u):
        u, v = v, u
    own = (a == u) & (b == v) if graph.directed else between(u, v)
    sent = (a == u) | ((b == u) & (not graph.directed))
    met = [ages[between(v, w)].max() for w in partners[v]]
    shared = partners[u] & partners[v]
    paths = [(x, y) for x in partners[u] - {v} for y in partners[v] - {u} if y in partners[x]]
    gaps = np.sort(now - times[own]) * TICKS / UNITS[1]
    return {
        "pair_count": own.sum(),
        "weight": earlier.weights[own].sum(),
        "pair_last_time": 1 / (1 + gaps[0]) if len(gaps) else 0,
        "pair_previous_time": 1 / (1 + gaps[1]) if len(gaps) > 1 else 0,
        "pair_first_rows": 1 / (1 + ages[own].max() * TICKS / UNITS[0]) if own.any() else 0,
        "pair_decayed_1": np.exp(-ages[own] / (LIFETIMES[1] * UNITS[0])).sum(),
        "source_sent_decayed_7": np.exp(
            (times[sent] - now) / (TIMED_LIFETIMES[2] * UNITS[1])
        ).sum(),
        "target_met_count": len(met),
        "target_met_decayed_2": np.exp(-np.array(met) / (LIFETIMES[2] * UNITS[0])).sum(),
        "common": len(shared),
        "allocation": sum(1 / len(partners[w]) for w in shared),
        "allocation_slow": sum(fresh(u, w) * fresh(w, v) / len(partners[w]) for w in shared),
        "paths": len(paths),
        "paths_slow": sum(fresh(u, x) * fresh(x, y) * fresh(y, v) for x, y in paths),
    } | ({"reverse_count": ((a == v) & (b == u)).sum()} if graph.directed else {})


@pytest.mark.parametrize("directed", [False, True])
def test_each_pair_is_described_by_the_events_strictly_before_its_time(directed):
    graph, rng = random_events(directed), np.random.default_rng(1)
    history = History(graph, UNITS)
    for _ in range(2):  # The second round goes back in time.
        pairs = np.array([rng.choice(10, 2, replace=False) for _ in range(60)])
        found = history.describe(pairs, times := rng.integers(33, size=60).astype(float))
        for k, ((u, v), now) in enumerate(zip(pairs, times, strict=True)):
            expected = plain(graph, u, v, now)
            assert {name: found[name][k] for name in expected} == pytest.approx(
                expected, 1e-4, 1e-7
            )
