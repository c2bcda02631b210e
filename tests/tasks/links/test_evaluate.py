import numpy as np
import pytest

from graphchorus.workflow.plan import Plan


def test_a_difference_from_chance_is_at_least_as_noisy_as_random_scores_are():
    links = {"task": "links", "methods": ["random", "reciprocity"], "metrics": ["hits@10"]}
    plan = Plan({"datasets": {"d": {"builtin": "planted"}}, "experiments": {"e": links}})
    found = plan.runner.value(plan.experiments[0].evaluation(plan.datasets["d"], 0).measured)
    chance, tied = (value for _, part, _, value in found["rows"] if part == "test")
    variances, links = np.array(found["noise"]["hits@10"][0]), found["tested"]
    assert tied == 0
    assert variances[1, 1] == pytest.approx(1 / links**2)
    assert variances[0, 1] == variances[1, 0] == pytest.approx(chance * (1 - chance) / links)
