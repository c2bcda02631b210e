"""A tiny study that has every kind of artifact."""

STUDY = {
    "name": "study",
    "datasets": {"lesmis": {"builtin": "lesmis"}},
    "methods": {
        "chorus": {"members": ["jaccard", "katz"], "trees": 5, "max_links": 20},
        "spectral": {"dimensions": 4},
    },
    "experiments": {
        "links": {
            "task": "links",
            "methods": ["chorus", "jaccard", "katz", "spectral"],
            "metrics": ["auc"],
            "seeds": 1,
        }
    },
}
