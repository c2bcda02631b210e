"""The rule that turns scores into verdicts."""

import pandas as pd
import pytest
from scipy import stats

from graphchorus.papers.claims import Claim, study, verdict
from graphchorus.report.comparison import COLUMNS

POINTS = {
    "wins": {"ours": [62, 72, 83], "rival(a)": [60, 70, 80], "rival(b)": [64, 50, 60]},
    "loses": {"ours": [50, 50, 50], "rival(a)": [40, 40, 40], "rival(b)": [45, 50, 61]},
}
SCORES = pd.DataFrame(
    [
        (dataset, "links", method, seed, part, "auc", value / 100 if part == "test" else 1)
        for dataset, methods in POINTS.items()
        for method, values in methods.items()
        for seed, value in enumerate(values)
        for part in ("valid", "test")
    ],
    columns=COLUMNS,
)


def found(scores=SCORES, **check):
    usual = {"experiments": ["links"], "metrics": ["auc"], "method": "ours", "rivals": ["*"]}
    return study(Claim.parse({"says": "", "checks": [usual | check]}), scores)


def test_a_lead_is_paired_with_the_rival_whose_mean_is_best():
    wins, loses = found(rivals=["rival(*)"])
    assert (wins.rivals, loses.rivals) == (["rival(a)"], ["rival(b)"])
    low, high = stats.ttest_rel([62, 72, 83], [60, 70, 80]).confidence_interval()
    assert (wins.mean - wins.margin, wins.mean + wins.margin) == pytest.approx((low, high))
    assert [(each.met, each.clear) for each in (wins, loses)] == [(True, True), (False, False)]


@pytest.mark.parametrize(
    ("check", "mean"),
    [
        ({"rivals": []}, 50),
        ({"measure": "ratio"}, (50 / 42.5 + 50 / 45 + 50 / 50.5) / 3),
        ({"measure": "spread"}, 0 - (7 + 2 + 9) / 3),
    ],
    ids=["score", "ratio", "spread"],
)
def test_the_other_measures(check, mean):
    assert found(datasets=["loses"], **check)[0].mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ({"datasets": ["wins"]}, "holds"),
        ({}, "holds in part"),
        ({"above": 3}, "does not hold"),
        ({"below": 3}, "holds"),
        ({"datasets": ["loses"], "rivals": [], "above": 50}, "does not hold"),
        ({"experiments": ["nodes"]}, "not run"),
    ],
    ids=["all", "some", "none", "below", "tie", "absent"],
)
def test_the_verdict_counts_the_checks_that_meet_their_bar(check, expected):
    assert verdict(found(**check)) == expected


def test_one_seed_is_never_clear():
    assert not any(each.clear for each in found(SCORES[SCORES["seed"] == 0]))
