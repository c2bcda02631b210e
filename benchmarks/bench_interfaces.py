"""Every task and kind of graph through each interface, at quick effort, on two cores.

`python -m benchmarks.bench_interfaces [small] [large] [CASE ...]` runs some. A figure is the wall
time of a new process, from a CSV to a table of answers, with the kernels compiled.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.measuring import run_command
from benchmarks.synthetic import write_graph

ROOT, SEED = Path(__file__).parents[1], 1
SMALL, LARGE = 8000, 2_000_000


class Case(NamedTuple):
    kind: str
    task: str = "links"
    answer: str = "top_links"
    label: str | None = None
    large: int = LARGE


CASES = {
    "plain": Case("plain"),
    "timed": Case("timed"),
    "two-mode": Case("two-mode"),
    "typed": Case("typed", large=100_000),
    "nodes": Case("labelled", "nodes", "predict_nodes", "segment"),
    "node_ranking": Case("labelled", "node_ranking", "predict_nodes", "rare"),
    "node_values": Case("labelled", "node_values", "predict_nodes", "amount"),
    "edge_labels": Case("typed", "edge_labels", "predict_edges", large=100_000),
}
PYTHON = """
import graphchorus as gc

gc.fit(gc.read_graph("edges.csv", **{keys}), "{task}", effort="quick").{answer}()
"""


def prepare(case, edges, folder):
    """Write its files, and give the keys that read them."""
    write_graph(case.kind, edges, folder, SEED)
    if case.task == "edge_labels":
        table = pd.read_csv(folder / "edges.csv")
        signs = np.where(table.pop("relation") < "r4", "trusts", "distrusts")
        table.assign(sign=signs).to_csv(folder / "edges.csv", index=False)
    if not case.label:
        return {}
    table = pd.read_csv(folder / "nodes.csv")
    segment = table.pop("segment")
    number = segment.str[-1].astype(float)
    rare = number <= number.quantile(0.1)
    labels = {
        "segment": segment,
        "rare": rare.map({True: "yes", False: "no"}).where(number.notna()),
        "amount": number + np.random.default_rng(SEED).normal(size=len(table)),
    }
    table.assign(**{case.label: labels[case.label]}).to_csv(folder / "nodes.csv", index=False)
    return {"nodes": "nodes.csv", "label": case.label}


def seconds(case, edges):
    with tempfile.TemporaryDirectory() as name:
        keys, found = prepare(case, edges, folder := Path(name)), {}
        options = [f"--{key}={value}" for key, value in (keys | {"task": case.task}).items()]
        command = ["graphchorus", "run", "edges.csv", *options, "--cores=2"]
        found["command"] = run_command(command, folder).wall
        (model,) = folder.glob("reports/*/*/models/*.model")
        found["saved model"] = run_command(["graphchorus", "predict", model], folder).wall
        for made in ("results", "reports"):
            shutil.rmtree(folder / made)
        workflow = [f"--snakefile={ROOT / 'Snakefile'}", "--configfile=edges.yaml", "--cores=2"]
        found["Snakemake"] = run_command(["snakemake", *workflow], folder).wall
        (folder / "asking.py").write_text(PYTHON.format(keys=keys, **case._asdict()))
        found["Python"] = run_command(["asking"], folder).wall
    return found


def main(wanted):
    rows = {}
    for size in [own for own in ("small", "large") if own in wanted] or ("small", "large"):
        for name in [own for own in CASES if own in wanted] or CASES:
            edges = SMALL if size == "small" else CASES[name].large
            rows[name, edges] = seconds(CASES[name], edges)
            print(name, edges, {k: round(x, 1) for k, x in rows[name, edges].items()}, flush=True)
    print(pd.DataFrame(rows).T.round(1).to_string())


if __name__ == "__main__":
    main(sys.argv[1:])
