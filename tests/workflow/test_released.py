"""What users made with an earlier release still opens and runs."""

import re
import shutil

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from graphchorus.steps.keys import is_absent
from graphchorus.workflow.loading import read_config
from tests.workflow.harness import CHECKOUT

RELEASED = CHECKOUT / "tests/released"
SHIPPED = sorted(RELEASED.glob("*/shipped/*.yaml"))


@pytest.mark.parametrize("release", ["3fae7f3", "c70f969"])
def test_a_released_study_runs_again_and_its_old_report_is_kept_whole(folder, release):
    shutil.copytree(RELEASED / release, folder.path, dirs_exist_ok=True)
    old, scores = folder.report("staff"), folder.metrics("staff")
    assert "Deleted 0 " in folder.command("clean").output
    folder.command("run", "staff.yaml")

    new = folder.report("staff")
    for file in (file for file in old if not file.startswith(".")):
        assert new[f"earlier/{file}"] == old[file]
        if file.endswith(".csv"):
            before, after = (
                pd.read_csv(folder.path / "reports/staff" / p / file) for p in ("earlier", "")
            )
            assert set(before) <= set(after)
        assert file in new
    assert_frame_equal(
        *(table.query("experiment == 'links'") for table in (scores, folder.metrics("staff")))
    )
    assert folder.command("run", "staff.yaml").jobs == []


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_config_that_a_release_shipped_can_be_planned(folder, path):
    if re.search("gensim|hierarchical_softmax", path.read_text()) and is_absent("gensim"):
        pytest.skip("needs gensim")
    study = read_config(path)
    # One seed plans every kind of step.
    study["experiments"] = {
        name: each | {"seeds": 1} for name, each in study["experiments"].items()
    }
    assert [each.name for each in folder.plan(study).experiments] == list(study["experiments"])
