"""The manual's examples that need no run. `make test-docs` has the others."""

from pathlib import Path

import pytest
import yaml

from graphchorus.workflow.plan import Plan
from tests.docs.manual import all_blocks, every_block
from tests.docs.printed import agree, missing_lines


@every_block("yaml")
def test_every_config_can_be_planned(reader, block):
    """A part of a config is completed to a study that uses it."""
    for own in all_blocks("docs/own-methods.md"):
        if own.file:
            Path(own.file).write_text(own.content)
    study = yaml.safe_load(block)
    if "split" in study:
        study = {"experiments": {"nodes": {"task": "nodes", **study}}}
    elif not study.keys() & {"datasets", "methods"}:
        study = {"methods": study}
    plan = Plan({"effort": "quick", "datasets": {"cora": {"builtin": "cora"}}} | study)
    planned = [experiment.name for experiment in plan.experiments]
    by_default = ["links"] if "datasets" in study else ["links", "nodes"]
    assert planned == [*study.get("experiments", by_default)]


@pytest.mark.parametrize(
    ("shown", "real", "same"),
    [
        ("About 82 of 100; guessing gets 0.6.", "About 79 of 100; guessing gets 0.58.", True),
        ("1. A – B: over 99% chance", "4. A – B: 97% chance", True),
        ("It beats als and ease.", "It beats ease and als.", True),
        ("About 82 of 100.", "About 41 of 100.", False),
        ("1. A – B: 90% chance", "1. A – C: 90% chance", False),
        ("1. A588: 90% chance", "1. A589: 90% chance", False),
        ("1. ada.b: 90% sure", "1. ada.c: 90% sure", False),
        ("chorus wins.", "als wins.", False),
        ("Graph: 291 nodes", "Graph: 290 nodes", False),
    ],
)
def test_shown_output_may_differ_as_another_cpu_would_make_it_and_no_further(shown, real, same):
    assert agree(shown, real) == same


def test_a_shown_line_that_was_not_printed_is_missed(tmp_path):
    assert missing_lines("one\n\nthree\n", "one\ntwo\n", tmp_path) == ["three"]
