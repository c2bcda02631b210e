"""Results with chosen scores, for tests of what the report makes of them."""

import numpy as np

from graphchorus.report.comparison import Comparison
from graphchorus.report.results import Results, Usage

ERROR = 0.01
"""The standard error of every score and every difference."""


def invented(test, valid=None, matched=None, seconds=None, weights=None, seeds=1, **planned):
    """`test`, `valid` and `matched` give each method's score; `valid` is `test` unless `False`."""
    methods = list(test)
    tables = {("test", "auc"): test, ("valid", "auc"): test if valid is None else valid}
    tables |= {("test", "auc_degree_matched"): matched}
    metrics = ["auc", *["auc_degree_matched"] * bool(matched)]
    split = {
        "rows": [(m, *key, own[m]) for key, own in tables.items() if own for m in methods],
        "noise": dict.fromkeys(metrics, (np.full((len(test),) * 2, ERROR**2), 999, [0])),
        "weights": weights or {},
        "smoothing": {},
        "threshold": {},
        "details": {},
        "curves": [],
        "notes": [],
        "tested": 1000,
        "unit": "link",
    }
    fields = {
        "experiment": "links",
        "dataset": "d",
        "title": "d",
        "protocol": "A split",
        "seeds": range(seeds),
        "metrics": metrics,
        "methods": methods,
        "measured": {method: method for method in methods},
        "controls": [m for m in methods if m in ("random", "preferential_attachment")],
        "seeded": [],
        "members": {},
        "choruses": ["chorus"],
        "tuned": [],
        "caveats": [],
        "left_out": {},
        "on_seen_edges": False,
        "classes": "",
    }
    usage = {method: {0: Usage(own, own, 100)} for method, own in (seconds or {}).items()}
    return Results(Comparison(**fields | planned), dict.fromkeys(range(seeds), split), usage)
