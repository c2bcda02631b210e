"""Forecasts on timed graphs: lists of new pairs, the published next-event protocol, and scale.

Run as `python -m benchmarks.bench_forecasts [lists] [events] [scale]`. With `--develop`, the lists
end by 55% of the rows, and the events are those of the protocol's validation part.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

import graphchorus as gc

CASES, DEVELOPMENT = (0.55, 0.70, 0.85), (0.30, 0.35, 0.40, 0.45)
LEAST_HITS, MOST_MISS, BATCH = 115, 8, 200
LEAST_AP, MOST_SECONDS = {"random": 97.4, "historical": 94}, 30
EVENTS, MOST_MINUTES = 1_000_000, 3


def events_of(name):
    graph = gc.read_graph(builtin=name)
    ends = np.array(graph.ids, int)[graph.rows.pairs]
    return pd.DataFrame({"source": ends[:, 0], "target": ends[:, 1], "time": graph.times})


def pairs_of(frame, kind=frozenset):
    return [kind(pair) for pair in zip(frame["source"], frame["target"], strict=True)]


def lists(develop):
    rows, ahead = [], 0.1 if develop else 0.15
    for name in ("uci", "bitcoin_otc"):
        events = events_of(name)
        for share in DEVELOPMENT if develop else CASES:
            cut, end = (round(each * len(events)) for each in (share, share + ahead))
            graph, future = (
                gc.read_graph(events[:cut], directed=False),
                {*pairs_of(events[cut:end])},
            )
            row = {"graph": name, "fitted on": share}
            for method in ("recent_activity", "resource_allocation", "chorus"):
                started = time.process_time()
                top = gc.fit(graph, method=method, horizon=ahead / share).top_links(100)
                row[method] = sum(pair in future for pair in pairs_of(top))
            rows.append(
                row | {"promised": top["hit_chance"].sum(), "CPU s": time.process_time() - started}
            )
    table = pd.DataFrame(rows)
    totals, gaps = table.groupby("graph").sum(), table["promised"] - table["chorus"]
    print(table.round(2).to_string(index=False), totals.iloc[:, 1:5].round().to_string(), sep="\n")
    print(f"Promised less found: {gaps.mean():+.1f} ± {gaps.sem():.1f}")
    print(f"Without its sign: {gaps.abs().mean():.1f}")
    baseline = totals[["recent_activity", "resource_allocation"]].max(axis=1)
    return {
        f"{LEAST_HITS} hits": totals["chorus"].sum() >= LEAST_HITS,
        "no graph below a baseline": (totals["chorus"] >= baseline).all(),
        f"promises within {MOST_MISS}": gaps.abs().mean() <= MOST_MISS,
        "no lean toward too much": gaps.mean() <= gaps.sem(),
    }


def negatives_of(events, batch, kind, rng):
    """As DyGLib draws them."""
    if kind == "random":
        rng.randint(0, events["source"].nunique(), len(batch))
        targets = np.unique(events["target"])
        return batch.assign(target=targets[rng.randint(0, len(targets), len(batch))])
    first, last = batch["time"].iloc[[0, -1]]
    seen, during = (
        {*pairs_of(events[kept], tuple)}
        for kept in (events["time"] <= first, events["time"].between(first, last))
    )
    earlier = np.array(sorted(seen - during))
    drawn = earlier[rng.choice(len(earlier), len(batch), replace=False)]
    return batch.assign(source=drawn[:, 0], target=drawn[:, 1])


def next_events(develop):
    """Each score is from strictly earlier times, and no parameter changes after the fit."""
    met = {}
    for name in ("uci",) if develop else ("uci", "canparl", "uslegis"):
        events = events_of(name)
        a, b = np.quantile(events["time"], [0.70, 0.85])
        asked = events[events["time"].between(*((a, b) if develop else (b, np.inf)), "right")]
        batches = [asked[k : k + BATCH] for k in range(0, len(asked), BATCH)]
        tables = {}
        for kind in LEAST_AP:
            rng = np.random.RandomState(2)
            rivals = pd.concat(negatives_of(events, batch, kind, rng) for batch in batches)
            tables[kind] = pd.concat([asked, rivals], ignore_index=True)
        historical = {"method": "next_event", "negatives": "historical"}
        for method in ("edge_bank", "chorus", historical):
            started = time.process_time()
            model = gc.fit(gc.read_graph(events[events["time"] <= a], directed=True), method=method)
            model = model.with_graph(gc.read_graph(events, directed=True))
            fitting = time.process_time() - started
            for kind, table in tables.items():
                started, proper = time.process_time(), table["source"] != table["target"]
                # A node drawn against itself is no pair, and ranks last.
                scores = model.score_pairs(table[proper])["score"].reindex(
                    table.index, fill_value=-99
                )
                seconds, own = (
                    fitting + time.process_time() - started,
                    scores.to_numpy().reshape(2, -1),
                )
                parts = np.split(own, range(BATCH, len(asked), BATCH), axis=1)
                ap = pd.Series(
                    100 * average_precision_score(np.repeat([1, 0], p.shape[1]), p.ravel())
                    for p in parts
                )
                print(
                    f"{name}, {model.method}, {kind}: {ap.mean():.2f} ± {1.96 * ap.sem():.2f} "
                    f"in {seconds:.0f} CPU s"
                )
                if name == "uci" and method == ("chorus" if kind == "random" else historical):
                    met[f"AP with {kind} negatives"] = (
                        ap.mean() >= LEAST_AP[kind] and seconds <= MOST_SECONDS
                    )
    return met


def synthetic_events(count, rng):
    """Hubs, communities, nodes that come and go, repeats, and ids that tell nothing."""
    nodes, times = count // 20, np.sort(rng.random(count))

    def active():
        return (nodes * (times + rng.normal(0, 0.1, count))).astype(int) % nodes

    sources, targets = active(), active()
    targets = np.where(
        rng.random(count) < 0.6, (sources + 50 * rng.integers(-9, 10, count)) % nodes, targets
    )
    targets = np.where(rng.random(count) < 0.2, targets - targets % 500, targets)
    ends = np.column_stack([sources, targets])
    copied = (np.arange(count) - rng.geometric(50 / count, count)).clip(min=0)
    ends = np.where(rng.random((count, 1)) < 0.4, ends[copied], ends)
    table = pd.DataFrame(rng.permutation(nodes)[ends], columns=["payer", "payee"]).map("a{}".format)
    return table.assign(date=pd.to_datetime((1.7e9 + 3e7 * times).round(), unit="s"))


def scale(develop):
    with tempfile.TemporaryDirectory() as folder:
        synthetic_events(EVENTS, np.random.default_rng(int(develop))).to_csv(
            Path(folder, "events.csv"), index=False
        )
        command = [
            sys.executable,
            "-m",
            "graphchorus",
            "run",
            "events.csv",
            "--effort=quick",
            "--cores=2",
        ]
        started = time.monotonic()
        subprocess.run(command, cwd=folder, check=True)
    print(f"{EVENTS:,} events: {(minutes := (time.monotonic() - started) / 60):.1f} minutes")
    return {f"{MOST_MINUTES} minutes": minutes <= MOST_MINUTES}


def main():
    parts = {"lists": lists, "events": next_events, "scale": scale}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--develop", action="store_true")
    given = parser.parse_args()
    warnings.filterwarnings("ignore", ".*A refit is due")
    met = {k: own for part in given.parts for k, own in parts[part](given.develop).items()}
    if not given.develop and (missed := [target for target, own in met.items() if not own]):
        sys.exit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
