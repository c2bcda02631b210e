"""The rule that turns scores into verdicts."""

import pandas as pd
import pytest
from scipy import stats

from graphchorus.papers import caps
from graphchorus.papers.claims import Claim, judge, study, verdict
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


CAPS = caps.Caps(
    says={"max_nodes": "at most {} nodes"},
    uncapped={"links_whole": "links"},
    smallest=("wins", "loses"),
)


def claim(**check):
    usual = {"experiments": ["links*"], "metrics": ["auc"], "method": "ours", "rivals": ["*"]}
    return Claim.parse({"says": "", "checks": [usual | check]})


def found(scores=SCORES, **check):
    return study(claim(**check), scores)


def uncapped(gain=0.0):
    """The same scores again, with that added to ours."""
    ours = SCORES["method"] == "ours"
    renamed = SCORES["method"].where(~ours, "ours_uncapped")
    return SCORES.assign(
        experiment="links_whole", method=renamed, value=SCORES["value"] + gain * ours
    )


def judged(bound, *further, **check):
    table = pd.DataFrame(bound, columns=caps.COLUMNS)
    return judge(claim(**{"above": 3} | check), pd.concat([SCORES, *further]), table, CAPS)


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
        ({"method": "another"}, "not run"),
    ],
    ids=["all", "some", "none", "below", "tie", "absent", "method absent"],
)
def test_the_verdict_counts_the_checks_that_meet_their_bar(check, expected):
    assert verdict(found(**check)) == expected


def test_one_seed_is_never_clear():
    assert not any(each.clear for each in found(SCORES[SCORES["seed"] == 0]))


OURS = ("wins", "links", "ours", "max_nodes", 80)


@pytest.mark.parametrize(
    ("bound", "further", "expected"),
    [
        ([], [], "does not hold"),
        ([OURS], [], "not settled"),
        ([("wins", "links", "rival(a)", "max_nodes", 80)], [], "not settled"),
        ([("wins", "links", "rival(b)", "max_nodes", 80)], [], "does not hold"),
        ([("wins", "links", "bystander", "max_nodes", 80)], [], "does not hold"),
        ([OURS], [uncapped()], "does not hold"),
        ([OURS], [uncapped(0.02)], "not settled"),
        ([OURS], [uncapped().query("dataset == 'loses'")], "not settled"),
        ([OURS, ("loses", "links_whole", "rival(a)", "max_nodes", 9)], [uncapped()], "not settled"),
    ],
    ids=[
        *("no cap", "capped", "the best rival capped", "a lesser rival capped", "another capped"),
        *("uncapped agrees", "uncapped disagrees", "a small graph missing", "not truly uncapped"),
    ],
)
def test_a_capped_claim_fails_only_if_it_fails_uncapped_too(bound, further, expected):
    assert judged(bound, *further).verdict == expected


def test_a_claim_names_the_caps_of_its_own_checks_whatever_its_verdict():
    bound = [OURS, ("loses", "links", "ours", "max_nodes", 1000)]
    assert judged(bound).caps == ["at most 80 to 1,000 nodes on wins, loses"]
    assert judged([("wins", "links", "rival(b)", "max_nodes", 9)]).caps == [
        "at most 9 nodes on wins"
    ]
    holding = judged(bound, uncapped(-0.5), datasets=["wins"], above=0)
    assert (holding.verdict, holding.caps) == ("holds", ["at most 80 nodes on wins"])
    assert [len(holding.found), verdict(holding.uncapped)] == [1, "does not hold"]
