"""A damaged file is named and marked to be made again, and no step reads it."""

import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from graphchorus.common.errors import InputError
from graphchorus.steps.checksums import CHECKSUMS, read_checksums
from graphchorus.steps.running import run_step
from graphchorus.steps.stores import FolderStore
from graphchorus.workflow.repair import repair
from tests.runs.studies import STUDY
from tests.workflow.direct import planned, run_directly


def flip(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


HARMS = {"flipped": flip, "truncated": lambda data: data[:-2], "emptied": lambda data: b""}
each_harm = pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("finished")):
        run_directly(planned(STUDY))
    return folder


@pytest.fixture
def plan(finished):
    shutil.copytree(finished, ".", dirs_exist_ok=True)
    return planned(STUDY)


def redone(plan, dry=True):
    plan.runner.store._sound.clear()
    return [Path(step.folder) for step in repair(plan, dry)]


def test_sound_results_are_left_alone(plan, capsys):
    assert redone(plan) == []
    assert capsys.readouterr().out == ""


@each_harm
def test_damage_to_any_kind_of_artifact_is_named_and_redoes_just_its_step(plan, harm, capsys):
    artifacts = [path for folder in Path().glob("results/*/*") for path in read_checksums(folder)]
    by_kind = {(path.parts[1], path.suffix): path for path in artifacts}
    assert {kind for _, kind in by_kind} >= {".npy", ".npz", ".json", ".parquet", ".csv", ".png"}
    for path in by_kind.values():
        path.write_bytes(harm(sound := path.read_bytes()))
        assert redone(plan) == [Path(*path.parts[:3])]
        assert f"{path} is damaged" in capsys.readouterr().out
        path.write_bytes(sound)


@each_harm
def test_damaged_checksums_redo_their_step_but_a_dry_run_changes_nothing(plan, harm):
    path = next(Path().glob(f"results/evaluate/*/{CHECKSUMS}"))
    path.write_bytes(harm(path.read_bytes()))
    assert redone(plan, dry=True) == redone(plan, dry=False) == [path.parent]
    assert not path.exists()


def test_a_lost_file_of_a_graph_redoes_its_step(plan):
    (path := next(Path().glob("results/split_links/*/test.graph/weights.npy"))).unlink()
    assert redone(plan) == [path.parents[1]]


@pytest.mark.parametrize(
    ("stage", "file"), [("summarise", "metrics.json"), ("publish_summary", "metrics.csv")]
)
def test_a_step_refuses_an_input_that_was_damaged_during_the_run(plan, stage, file):
    step = next(step for step in plan.steps.values() if step.stage == stage)
    path = next(Path(str(artifact)) for artifact in step.inputs if artifact.file == file)
    # It still parses, so only the checksum can tell.
    path.write_text(path.read_text().replace("0.8", "0.9").replace("0.7", "0.9"))
    with pytest.raises(InputError, match=f"{path} is damaged"):
        run_step(step, FolderStore())


def test_a_step_killed_between_its_outputs_does_not_count_as_done(plan, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    step = plan.datasets["lesmis"].step
    monkeypatch.setattr("graphchorus.steps.stores.save_annotations", stop)
    with pytest.raises(KeyboardInterrupt):
        run_step(step, FolderStore())
    assert not FolderStore(trusting=True).has(step)


def test_an_edit_is_kept_also_when_a_changed_study_replaces_the_report(plan):
    table = Path("reports/study/lesmis/predicted_links.csv")
    table.write_text("my notes")
    run_directly(planned(STUDY | {"predict": {"top": 7}}))
    assert table.read_text().startswith("rank,")
    assert [path.read_text() for path in table.parent.glob("*.changed-*.csv")] == ["my notes"]


@each_harm
def test_a_damaged_stamp_is_written_again(plan, harm):
    stamp = Path(plan.summary.stamp)
    stamp.write_bytes(harm(sound := stamp.read_bytes()))
    repair(plan, dry=False)
    assert not stamp.exists()
    run_step(plan.summary, FolderStore())
    assert stamp.read_bytes() == sound


def test_files_of_an_interrupted_publication_do_not_outlive_the_next(plan, monkeypatch):
    def copy_one(source, target):
        if any(Path("reports/study/lesmis").glob("*.csv")):
            raise KeyboardInterrupt
        target.write_bytes(source.read_bytes())

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("shutil.copyfile", copy_one)
        run_step(plan.predictions, FolderStore())
    run_step(planned(STUDY | {"predict": False}).predictions, FolderStore())
    assert not any(Path("reports/study/lesmis").glob("*.csv"))
