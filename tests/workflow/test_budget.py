"""A study's `minutes`."""

import re

import pytest

from graphchorus.common.errors import InputError
from graphchorus.workflow.loading import config_for_files, read_config
from graphchorus.workflow.plan import Plan

STUDY = {"datasets": {"cora": {"builtin": "cora"}}}


def minutes_of(plan):
    return sum(step.cost.seconds for step in plan.steps.values()) / 60


def size_of(plan):
    return [(len(each.seeds), {*each.specs(plan.datasets["cora"])}) for each in plan.experiments]


def test_seeds_go_first_then_costly_methods_and_the_plan_fits():
    whole = Plan(STUDY | {"effort": "thorough"})
    assert size_of(Plan(STUDY | {"minutes": minutes_of(whole) + 1})) == size_of(whole)
    fewer_seeds, small = (Plan(STUDY | {"minutes": minutes_of(whole) / k}) for k in (1.2, 8))
    assert size_of(fewer_seeds) == [(5, methods) for _, methods in size_of(whole)]
    assert minutes_of(small) <= minutes_of(whole) / 8
    for (seeds, kept), (_, methods) in zip(size_of(small), size_of(whole), strict=True):
        assert seeds == 3
        assert {"chorus"} < kept < methods
    assert "`minutes`" in small.experiments[0].left_out(small.datasets["cora"])["adnsl"]


def test_what_is_listed_stays_and_too_few_minutes_are_refused_with_enough():
    study = STUDY | {
        "experiments": {"e": {"task": "links", "methods": ["seal", "chorus"], "seeds": 4}}
    }
    with pytest.raises(InputError, match="smallest plan") as refusal:
        Plan(study | {"minutes": 0.01})
    enough = float(re.search(r"take (\S+) CPU", str(refusal.value))[1])
    assert size_of(Plan(study | {"minutes": enough})) == [(4, {"seal", "chorus"})]


def test_the_commands_budget_is_not_capped_by_quick_effort(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "e.csv").write_text(
        "source,target\n" + "".join(f"{k},{k * k % 41}\n" for k in range(40))
    )
    plan = Plan(read_config(config_for_files({"edges": "e.csv"}, {"minutes": 600})))
    assert len(plan.experiments[0].seeds) == 10
