from pathlib import Path

import pytest

from graphchorus.common.errors import InputError
from graphchorus.workflow.loading import name_from, read_config, study_values


def test_a_setting_on_the_command_line_adjusts_the_default_study_and_a_file_replaces_it():
    assert "us_flights" in study_values({"device": "cpu"}, [])["datasets"]
    assert study_values({"device": "cpu"}, ["a/my team.yaml"]) == {
        "name": "my_team",
        "device": "cpu",
    }


@pytest.mark.parametrize(
    ("file", "name"), [("lr_0.01.yaml", "lr_0.01"), ("a b.csv.gz", "a_b"), ("-.yaml", "study")]
)
def test_a_name_made_from_a_files_loses_only_its_suffixes(file, name):
    assert name_from(Path(file)) == name


def test_an_impossible_date_in_a_config_is_a_plain_error(tmp_path):
    (path := tmp_path / "study.yaml").write_text("name: 2024-13-45")
    with pytest.raises(InputError, match="not valid YAML: month must be"):
        read_config(path)
