"""`graphchorus predict`: answers from a saved model, without Snakemake."""

import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from graphchorus.common.errors import InputError, no_such_node
from graphchorus.graph.graph import Graph
from graphchorus.io.tables import csv_blocks
from graphchorus.tasks.base.loading import load_model
from graphchorus.tasks.base.model import Questions


def predict(
    path: Path,
    newer: Mapping[str, Any],
    questions: Questions,
    methods: Sequence[str],
    out: Path | None,
) -> None:
    """Print the table or, with `out`, write it there. `newer` is a dataset entry, or empty."""
    model = load_model(path, methods, "cpu")
    if newer:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            model = model.with_graph(_read_like(model.fitted_graph, newer))
    for unknown in sorted(set(questions.nodes) - set(model.graph.ids)) if questions.nodes else ():
        raise InputError(
            f"{no_such_node(unknown, model.graph.ids)} A new node needs a newer graph, which goes "
            "before --for: predict a.model newer.csv --for ID"
        )
    if model.changes:
        print(model.changes, file=sys.stderr)
    tables = model.tables(questions._replace(all_tables=out is not None))
    texts = {f"{k}.csv": b"".join(csv_blocks(t)).decode() for k, t in tables.items()}
    if out is None:
        if len(texts) > 1:
            raise InputError("--for and --pairs give two tables. Ask for one, or add --out FOLDER.")
        sys.stdout.write(*texts.values())
        return

    from graphchorus.workflow.publish import write_files

    write_files(
        out, "predictions", {name: text.encode() for name, text in texts.items()}, adding=True
    )
    print(*(f"Wrote {out / name}" for name in texts), sep="\n")


def _read_like(fitted: Graph, given: Mapping[str, Any]) -> Graph:
    """With the keys that the fitted graph was read with, unless they are given anew."""
    from graphchorus.io.reading.reader import read_files
    from graphchorus.io.reading.roles import NODE_KEYS
    from graphchorus.io.sources import OwnSource

    if "edges" not in given:
        option = next(iter(given)).replace("_", "-")
        raise InputError(f"--{option} goes with a newer file of edges: predict a.model newer.csv")
    kinds = {"directed": fitted.directed, "bipartite": fitted.sides is not None}
    keys = fitted.receipt.get("keys", {}) | kinds
    # Without a `label`, it says that a newer list of nodes holds members.
    if "label" in keys or "nodes" not in given:
        keys.pop("positive", None)
    of_nodes = {*NODE_KEYS, "features", "text_model"}
    try:
        return read_files(OwnSource.parse(keys | dict(given)))
    except InputError as error:
        # A newer graph may come without labels, or without any node table.
        if (lacking := str(error).partition(":")[0]) not in keys.keys() & of_nodes:
            raise
    dropped = {lacking, "label_time"} & {"label", "label_time"} if "nodes" in given else of_nodes
    kept = {key: value for key, value in keys.items() if key not in dropped}
    return read_files(OwnSource.parse(kept | dict(given)))
