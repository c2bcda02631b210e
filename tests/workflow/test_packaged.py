import pytest

from graphchorus.workflow.packaged import with_packaged_profile
from tests.workflow.harness import CHECKOUT


@pytest.mark.parametrize("options", [["--profile", "slurm"], ["--profile=slurm"]], ids=" ".join)
def test_the_slurm_profile_is_the_packaged_one_unless_the_user_has_one(
    options, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    ours = str(CHECKOUT / "config/profiles/slurm")
    assert with_packaged_profile(["-n", *options]) == ["-n", "--profile", ours]
    (tmp_path / "slurm").mkdir()
    (tmp_path / "slurm/config.yaml").touch()
    assert with_packaged_profile(options) == ["--profile", "slurm"]
