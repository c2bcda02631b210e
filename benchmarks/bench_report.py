"""The report's steps on a large graph: `python -m benchmarks.bench_report [EDGES]`.

A tiny study of links and labels runs, and a large graph with invented predictions then takes the
place of its own in the cache. A fresh process makes the report, so its imports count.
"""

import json
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from graphchorus.steps.encoding import decode, encode
from graphchorus.steps.running import peak_mb, run_step
from graphchorus.steps.stores import STRUCTURE, FolderStore, write_value

MOST_SECONDS, MOST_MB, MOST_BYTES = 10, 1000, 5e6
STUDY = {
    "embeddings": False,
    "datasets": {"d": {"builtin": "planted"}},
    "experiments": {
        "links": {"task": "links", "methods": ["random", "resource_allocation"], "seeds": 1},
        "nodes": {"task": "nodes", "methods": ["majority", "label_propagation"], "seeds": 1},
    },
}


def prepare(edges):
    from dataclasses import replace

    import numpy as np

    from benchmarks.synthetic import EDGES_A_NODE, Nodes, draw_edges, names
    from graphchorus.graph.graph import Graph
    from tests.report.predicted import labels_frame, links_frame
    from tests.workflow.direct import planned, run_directly

    run_directly(plan := planned(STUDY), page=False)
    steps = [plan.summary.contents[file].step for file in ("summary.md", "index.html")]
    rng, count = np.random.default_rng(0), edges // EDGES_A_NODE
    nodes, ids = Nodes(count, np.ones(1), rng), names("acct_", count, rng)
    pairs = np.column_stack(np.divmod(draw_edges(edges, nodes, nodes, rng), count))
    classes = plan.runner.value(own := steps[1].graphs["d"]).classes
    labels = np.eye(len(classes), dtype=bool)[rng.integers(len(classes), size=count)]
    graph = replace(
        Graph.from_pairs(count, pairs), ids=ids.to_pylist(), classes=classes, labels=labels
    )
    write_value(Path(str(own)).with_name(STRUCTURE), graph)
    write_value(Path(str(own)), graph)
    tables = {
        "predicted_links": links_frame(ids, rng.integers(count, size=100), rng),
        "links_by_node": links_frame(ids, np.arange(count).repeat(3), rng),
        "predicted_labels": labels_frame(ids, rng),
    }
    for name, table in tables.items():
        write_value(Path(str(steps[1].tables["d"][name][1])), table)
    Path("steps.json").write_text(json.dumps([*map(encode, steps)]))
    print(f"{count:,} nodes and {edges:,} edges")


def measure(folder):
    with chdir(folder):
        for step in map(decode, json.loads(Path("steps.json").read_text())):
            run_step(step, FolderStore(trusting=True))
        size = Path(step.folder, "index.html").stat().st_size
    peak = peak_mb()
    seconds = time.process_time()
    print(f"{seconds:.1f} CPU s, {peak:.0f} MB, and a page of {size / 1e6:.1f} MB")
    if seconds > MOST_SECONDS or peak > MOST_MB or size > MOST_BYTES:
        sys.exit(f"Missed: {MOST_SECONDS} s, {MOST_MB} MB, or a page of 5 MB.")


def main(edges="1e7"):
    with TemporaryDirectory() as folder:
        with chdir(folder):
            prepare(int(float(edges)))
        program = f"from benchmarks.bench_report import measure; measure({folder!r})"
        sys.exit(subprocess.run([sys.executable, "-c", program]).returncode)


if __name__ == "__main__":
    main(*sys.argv[1:])
