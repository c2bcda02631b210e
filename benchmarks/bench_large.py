"""From a CSV with text ids to predictions and their backtest, as a user would, on two cores.

`python -m benchmarks.bench_large [CASE ...]` runs some of the `CASES`, or `notredame`. The graphs
are those of `synthetic.py`. The largest needs 12 GB of memory and 45 GB of disk.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.measuring import run_command
from benchmarks.synthetic import write_graph


class Case(NamedTuple):
    kind: str
    edges: int
    minutes: float
    gb: float


CASES = {
    "plain": Case("plain", 10**7, 4, 3),
    "timed": Case("timed", 10**7, 10, 4),
    "two-mode": Case("two-mode", 10**7, 10, 4),
    "labelled": Case("labelled", 10**7, 10, 4),
    "100-million": Case("plain", 10**8, 45, 12),
}
KEPT_HITS, DEPTHS, SEEDS = 0.95, (100, 1000, 10_000), (0,)


def study(case, folder):
    write_graph(case.kind, case.edges, folder)
    labels = ["--nodes", "nodes.csv", "--label", "segment"] * (case.kind == "labelled")
    return run_command(["graphchorus", "run", "edges.csv", *labels, "--cores=2"], folder)


def meets_targets(name, case):
    with tempfile.TemporaryDirectory() as temporary:
        run = study(case, folder := Path(temporary))
        steps = pd.DataFrame(
            {"stage": path.parts[-3], **json.loads(path.read_text())}
            for path in folder.glob("results/*/*/usage.json")
        )
        scores = pd.read_csv(folder / "reports/edges/metrics.csv").query("part == 'test'")
    print(
        f"{name}: {run.wall / 60:.1f} minutes ({case.minutes}), {run.cpu / 60:.1f} of CPU, "
        f"{run.gb:.1f} GB at once ({case.gb})"
    )
    print(run.estimate)
    print(steps.groupby("stage").agg({"seconds": "sum", "peak_mb": "max"}).round().to_string())
    table = scores.pivot_table("value", ["experiment", "metric"], "method")
    print(table.round(4).to_string(na_rep=""), run.output[-1500:], sep="\n", flush=True)
    return run.wall <= 60 * case.minutes and run.gb <= case.gb


def keeps_hits():
    """The same splits, ranked with all features and 9 candidates a node, and as if they were large.

    Both have `resource_allocation` as a member, and the former `ease` and `als` too.
    """
    from unittest.mock import patch

    import graphchorus as gc
    from graphchorus.graph import size
    from graphchorus.workflow.plan import Plan
    from graphchorus.workflow.results import Results

    given = {"web": gc.read_graph(builtin="notredame")}
    metrics, hits = [f"precision@{k}" for k in DEPTHS], {}
    links = {"task": "links", "methods": ["chorus"], "metrics": metrics, "seeds": SEEDS}
    shared = {"datasets": {"web": {}}, "predict": False, "embeddings": False}
    shared["experiments"] = {"links": links | {"split": {"valid": 0}}}
    paths = {
        "full": ({"members": ["resource_allocation", "ease", "als"]}, 50, size.LARGE),
        "large": ({"members": ["resource_allocation"]}, 3, 0),
    }
    for path, (chorus, per_node, large_from) in paths.items():
        with patch.object(size, "LARGE", large_from):
            plan = Plan(
                shared | {"methods": {"chorus": chorus}, "candidates": per_node}, given=given
            )
            found = Results.of_plan(plan).metrics.query("method == 'chorus'")
        hits[path] = found.groupby("metric")["value"].mean()[metrics] * np.array(DEPTHS)
    print("Hidden links of notredame in the top", pd.DataFrame(hits).round(1), sep="\n", flush=True)
    return hits["large"].iloc[1] >= KEPT_HITS * hits["full"].iloc[1]


def main(names):
    missed = [
        name
        for name in names or ["notredame", *CASES]
        if not (keeps_hits() if name == "notredame" else meets_targets(name, CASES[name]))
    ]
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
