"""Rules in words, and the paths that ground them, by name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import as_answers
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.scorers.rules import PATH, Reasons, Rules, merits, reversed_bodies

BETWEEN = "ABCD"


def reasons(graph: Graph, rules: Fitted, triples: Ints) -> dict[str, Any]:
    """The columns `rule`, `rule_confidence` and `path`, from each triple's surer end."""
    assert isinstance(rules.method, Rules)
    given, context = rules.call(graph).arguments()
    asked, count = as_answers(graph, triples), len(triples)
    found = rules.method.reasons(given, rules.arrays, asked, context)
    worth = merits({"bodies": found.bodies, "confidences": found.confidences})
    backward = worth[count:] > worth[:count]
    confidences, bodies, walks, forms = Reasons._make(
        x[np.arange(count) + count * backward] for x in found
    )
    turned = backward & (forms == PATH)
    bodies[turned] = reversed_bodies(bodies[turned])
    labels, names, said, paths = (
        graph.names or graph.ids,
        graph.relation_names,
        [""] * count,
        [""] * count,
    )
    for k in np.flatnonzero(confidences).tolist():
        (source, kind, target), body = asked[k].tolist(), bodies[k][bodies[k] >= 0].tolist()
        walk = walks[k, : len(body) + 1].tolist()[:: -1 if turned[k] else 1]
        ends, terms = ("X", "Y"), ["X", *BETWEEN[: len(body) - 1], "Y"]
        if forms[k] != PATH:
            ends = ("X", labels[target]) if walk[0] == source else (labels[source], "X")
            terms = ["X", labels[walk[1]]]
        said[k] = _rule(names, kind, ends, body, terms)
        paths[k] = labels[walk[0]] + "".join(
            (f" ←{names[step // 2]}– " if step % 2 else f" –{names[step // 2]}→ ")
            + (labels[node] if node >= 0 else "…")
            for step, node in zip(body, walk[1:], strict=True)
        )
    return {
        "rule": pd.array(said, "str"),
        "rule_confidence": np.where(confidences, confidences.astype(float).round(4), np.nan),
        "path": pd.array(paths, "str"),
    }


def best_rules(
    graph: Graph, rules: Fitted, relations: Sequence[int], per_relation: int = 5
) -> pd.DataFrame:
    """The surest of those whose body is a path, for these relations or for all."""
    heads, bodies, confidences = (rules.arrays[name] for name in ("heads", "bodies", "confidences"))
    rows = np.flatnonzero((heads % 2 == 0) & (np.isin(heads // 2, relations) | (not relations)))
    rows = rows[np.argsort(-merits(rules.arrays)[rows], kind="stable")]
    # Twin relations give one rule in several wordings, all with the same counts.
    counts = pd.DataFrame({k: rules.arrays[k][rows] for k in ("heads", "support", "confidences")})
    rows = rows[~counts.duplicated().to_numpy()]
    rows = rows[pd.Series(rows).groupby(heads[rows]).cumcount().to_numpy() < per_relation]
    names, steps = graph.relation_names, [bodies[k][bodies[k] >= 0].tolist() for k in rows]
    said = [
        _rule(names, heads[k], ("X", "Y"), body, ["X", *BETWEEN[: len(body) - 1], "Y"])
        for k, body in zip(rows, steps, strict=True)
    ]
    return pd.DataFrame(
        {
            "relation": pd.array([names[head // 2] for head in heads[rows]], "str"),
            "rule": pd.array(said, "str"),
            "confidence": confidences[rows].astype(float).round(4),
            "support": rules.arrays["support"][rows],
        }
    )


def _rule(
    names: Sequence[str], head: int, ends: Sequence[str], body: Sequence[int], terms: Sequence[str]
) -> str:
    def atom(kind: int, a: str, b: str) -> str:
        return f"{b} {names[kind // 2]} {a}" if kind % 2 else f"{a} {names[kind // 2]} {b}"

    return f"{atom(head, *ends)} if {' and '.join(map(atom, body, terms, terms[1:]))}"
