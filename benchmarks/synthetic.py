"""Large graphs as users' files, with hubs, communities and shuffled text ids.

Run as `python -m benchmarks.synthetic KIND EDGES FOLDER [SEED]`.
Development takes seeds from 100.
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

KINDS = ("plain", "timed", "two-mode", "labelled", "typed")
EDGES_A_NODE, ACROSS, EXPONENT = 10, 0.2, 2.4
"""Of the edges, the share `ACROSS` ignores the communities. Degrees follow that power law."""
CLASSES, FEATURES, LABELLED, RELATIONS = 8, 8, 0.1, 12
ROWS_AT_ONCE = 4_000_000
YEAR = 365 * 86_400


class Nodes:
    """Nodes in the order of their communities, drawn in proportion to their weights."""

    def __init__(self, count, shares, rng):
        self.count, self.rng = count, rng
        self.community = np.searchsorted(shares, (np.arange(count) + 0.5) / count)
        weights = (1 + rng.pareto(EXPONENT - 1, count)).clip(max=count**0.7 / 2)
        self.totals = np.append(0, weights.cumsum())
        self.bounds = self.totals[np.searchsorted(self.community, np.arange(len(shares) + 1))]

    def anywhere(self, size):
        return self._at(np.sort(self.rng.random(size)) * self.totals[-1])

    def near(self, community):
        across = self.rng.random(len(community)) < ACROSS
        low = np.where(across, 0, self.bounds[community])
        high = np.where(across, self.totals[-1], self.bounds[community + 1])
        return self._at(self.rng.uniform(low, high))

    def _at(self, totals):
        return (np.searchsorted(self.totals, totals, "right") - 1).clip(max=self.count - 1)


def draw_edges(count, sources, targets, rng):
    """That many distinct pairs, in a random order."""
    codes = np.empty(0, np.int64)
    while (missing := count - len(codes)) > 0:
        drawn = [codes]
        for _ in range(-(-missing // ROWS_AT_ONCE)):
            u = sources.anywhere(int(min(missing, ROWS_AT_ONCE) * 1.2) + 100)
            v = targets.near(sources.community[u])
            if sources is targets:
                u, v = np.minimum(u, v)[u != v], np.maximum(u, v)[u != v]
            drawn.append(u * targets.count + v)
        (codes := np.concatenate(drawn)).sort()
        codes = codes[np.append(True, codes[1:] != codes[:-1])]
    rng.shuffle(codes)
    return codes[:count]


def names(prefix, count, rng):
    numbers = pc.cast(pa.array(rng.permutation(count) * 7 + 1000), pa.string())
    return pc.binary_join_element_wise(prefix, numbers, "")


def write_graph(kind, edges, folder, seed=0):
    """Leaves `edges.csv`, and for a labelled graph `nodes.csv`, whose label is `segment`."""
    rng, count = np.random.default_rng(seed), edges // EDGES_A_NODE
    sizes = (1 + rng.pareto(1.5, max(count // 200, CLASSES))).clip(max=50)
    shares = sizes.cumsum() / sizes.sum()
    sources = targets = Nodes(count * 3 // 4 if kind == "two-mode" else count, shares, rng)
    source_ids = target_ids = names("acct_", sources.count, rng)
    if kind == "two-mode":
        targets, target_ids = Nodes(count // 4, shares, rng), names("sku_", count // 4, rng)
    codes, classes = draw_edges(edges, sources, targets, rng), rng.integers(CLASSES, size=count)
    # Each node has a season in which it is most active.
    seasons = rng.random(count)

    def rows(codes):
        u, v = np.divmod(codes, targets.count)
        if kind == "two-mode":
            return pa.table({"user": source_ids.take(u), "item": target_ids.take(v)})
        u, v = np.where(rng.random(len(u)) < 0.5, (u, v), (v, u))
        table = {"source": source_ids.take(u), "target": target_ids.take(v)}
        if kind == "timed":
            # A fifth of the rows repeat a pair, beyond the distinct ones.
            again = np.append(np.arange(len(u)), rng.integers(len(u) // 10, size=len(u) // 5))
            shares = rng.normal((seasons[u] + seasons[v])[again] / 2, 0.15) % 1
            table = {name: column.take(again) for name, column in table.items()}
            table["time"] = pa.array((54 * YEAR + shares * YEAR).astype("datetime64[s]"))
        if kind == "typed":
            relations = (classes[u] + 3 * classes[v]) % RELATIONS
            table["relation"] = pa.array([f"r{k}" for k in range(RELATIONS)]).take(relations)
        return pa.table(table)

    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "edges.csv", map(rows, np.split(codes, range(0, edges, ROWS_AT_ONCE)[1:])))
    if kind == "labelled":
        _write(folder / "nodes.csv", [_node_table(source_ids, classes[sources.community], rng)])


def _node_table(ids, classes, rng):
    """A node has its community's class four times in five, and its features say a little more."""
    count = len(ids)
    classes = np.where(rng.random(count) < 0.8, classes, rng.integers(CLASSES, size=count))
    labels = pa.array([f"segment_{k}" for k in range(CLASSES)])
    table = {
        "id": ids,
        "segment": labels.take(pa.array(classes, mask=rng.random(count) > LABELLED)),
    }
    x = rng.normal(rng.normal(0, 0.4, (CLASSES, FEATURES))[classes]).round(3)
    table |= {f"x{k}": column for k, column in enumerate(x.T)}
    return pa.table(table).take(rng.permutation(count))


def _write(path, tables):
    with path.open("wb") as file:
        for k, table in enumerate(tables):
            options = pyarrow.csv.WriteOptions(include_header=not k, quoting_style="none")
            pyarrow.csv.write_csv(table, file, options)


if __name__ == "__main__":
    write_graph(sys.argv[1], int(float(sys.argv[2])), Path(sys.argv[3]), *map(int, sys.argv[4:]))
