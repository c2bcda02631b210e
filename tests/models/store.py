"""Store a model of each task in the current format, with some answers, for the tests to keep."""

import graphchorus as gc
from graphchorus.io.model_files import FORMAT
from tests.models import graphs
from tests.models.kinds import KINDS
from tests.models.test_saving import STORED

SMALL = {"dimensions": 4}
MEMBERS = {
    "links": [
        {"method": "boosted_pairs", "trees": 10},
        {"method": "boosted_hard_pairs", "trees": 10},
        {"method": "spectral", **SMALL},
        {"method": "node2vec", "head": "logistic_l1", **SMALL},
        "resource_allocation",
        "katz",
        {"method": "ease", "neighbours": 4},
    ],
    "nodes": [
        {"method": "boosted_nodes", "trees": 10},
        {"method": "spectral", **SMALL},
        {"method": "gcn", "width": 4},
        "sgc",
        "features_only",
        "label_propagation",
    ],
}

if __name__ == "__main__":
    for task, members in MEMBERS.items():
        path = STORED / f"{FORMAT}-{task}.model"
        assert not path.exists(), "Raise FORMAT first."
        model = gc.fit(
            graphs.earlier(), task, members=members, **{"trees": 10} if task == "links" else {}
        )
        model.save(path)
        for when, own in (("fitted", model), ("newer", model.with_graph(graphs.later()))):
            table = graphs.answers(own)["score_pairs" if task == "links" else "scores"]
            table.reset_index().round(4).to_csv(STORED / f"{FORMAT}-{task}-{when}.csv", index=False)
    for kind, (fit, later, answers) in KINDS.items():
        (model := fit()).save(STORED / f"{FORMAT}-{kind}.model")
        for when, own in (("fitted", model), ("newer", model.with_graph(later()))):
            answers(own).round(4).to_csv(STORED / f"{FORMAT}-{kind}-{when}.csv", index=False)
