"""A tiny study that has every kind of artifact."""

STUDY = {
    "name": "study",
    "datasets": {"lesmis": {"builtin": "lesmis"}},
    "methods": {"chorus": {"members": ["jaccard", "katz"]}, "spectral": {"dimensions": 4}},
    "experiments": {
        "links": {
            "task": "links",
            "methods": ["chorus", "jaccard", "katz", "spectral"],
            "metrics": ["auc"],
            "seeds": 1,
        }
    },
}
