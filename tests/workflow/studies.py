"""Small studies that several files of tests run."""

EMBEDDERS = {
    "datasets": {"lesmis": {"builtin": "lesmis"}},
    "methods": {"node2vec": {"q": 0.5}, "concat": {"members": ["node2vec", "line"]}},
    "experiments": {
        "links": {
            "task": "links",
            "methods": ["resource_allocation", "node2vec", "concat"],
            "split": {"test": 0.3, "valid": 0},
            "metrics": ["auc"],
            "seeds": 1,
        }
    },
    "embeddings": False,
    "predict": False,
}


MAJORITY = "methods/classifiers/majority.py"
"""The file of `planted_nodes`'s default method, for tests that edit it."""


def planted_nodes(seeds, methods=("majority",), **keys):
    return {
        "datasets": {"planted": {"builtin": "planted"}},
        "experiments": {"nodes": {"task": "nodes", "methods": list(methods), "seeds": seeds}},
        "embeddings": False,
        "predict": False,
    } | keys
