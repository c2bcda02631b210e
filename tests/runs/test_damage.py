"""A damaged file is named and marked to be made again, and no job reads it."""

import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from graphchorus.stages.performing import perform
from graphchorus.workflow.checksums import SEAL, damaged_in, seal
from graphchorus.workflow.dag import inputs_of, log_of, outputs_by_key, path_of

from graphchorus.common.files import atomic, remembered
from graphchorus.workflow.plan import Plan
from graphchorus.workflow.repair import files_to_redo
from tests.runs.studies import STUDY
from tests.workflow.direct import run_directly, run_job, work_of


def flip(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


HARMS = {"flipped": flip, "truncated": lambda data: data[:-2], "emptied": lambda data: b""}
each_harm = pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("finished")):
        run_directly(plan := Plan(STUDY))
    return folder, plan


@pytest.fixture
def plan(finished):
    shutil.copytree(finished[0], ".", dirs_exist_ok=True)
    return finished[1]


def redone(plan):
    return [path.parent for path in files_to_redo(plan)]


def test_sound_results_are_left_alone(plan, capsys):
    assert redone(plan) == []
    assert capsys.readouterr().out == ""


@each_harm
def test_damage_to_any_kind_of_artifact_is_named_and_redoes_just_its_job(plan, harm, capsys):
    artifacts = [path for paths in outputs_by_key(plan).values() for path in paths if path.exists()]
    by_kind = {(path.parts[1], path.suffix): path for path in artifacts}
    assert {suffix for _, suffix in by_kind} >= {".npz", ".json", ".parquet", ".csv", ".png"}
    for path in by_kind.values():
        path.write_bytes(harm(sound := path.read_bytes()))
        assert redone(plan) == [Path(*path.parts[:3])]
        assert f"{path} is damaged" in capsys.readouterr().out
        path.write_bytes(sound)


@each_harm
def test_a_damaged_seal_redoes_its_job(plan, harm):
    path = next(Path().glob(f"results/evaluate/*/{SEAL}"))
    path.write_bytes(harm(path.read_bytes()))
    assert redone(plan) == [path.parent]


def test_a_job_refuses_an_input_that_was_damaged_during_the_run(plan):
    job = next(job for job in plan.jobs.values() if job.rule == "summarise")
    path = next(path_of(file) for file in inputs_of(job).values() if file.job.rule == "evaluate")
    # Still good JSON, so only the seal can tell.
    path.write_text(path.read_text().replace("0.8", "0.9").replace("0.7", "0.9"))
    outputs = outputs_by_key(plan)[job.key]
    with pytest.raises(SystemExit, match=f"{path} is damaged"):
        perform(job.stage, work_of(job, outputs), outputs)


def test_a_job_killed_between_its_outputs_is_redone(plan):
    job = plan.datasets["lesmis"].job
    Path(job.folder, SEAL).unlink()
    assert redone(plan) == []
    log_of(job).write_text("import_builtin on cpu\n")
    assert redone(plan) == [Path(job.folder)]


@pytest.mark.parametrize("edit", [{}, {"predict": {"top": 7}}], ids=["same", "edited"])
def test_an_edited_report_file_is_published_again_and_the_edit_is_kept(plan, edit):
    table = Path("reports/study/lesmis/predicted_links.csv")
    table.write_text("my notes")
    plan = Plan(STUDY | edit)
    assert list(files_to_redo(plan)) == [Path(plan.predictions.files[0])]
    run_directly(plan)
    assert table.read_text().startswith("rank,")
    assert [path.read_text() for path in table.parent.glob("*.changed-*.csv")] == ["my notes"]


@each_harm
def test_a_damaged_stamp_is_written_again(plan, harm):
    stamp = Path(plan.summary.files[0])
    stamp.write_bytes(harm(sound := stamp.read_bytes()))
    assert list(files_to_redo(plan)) == [stamp]
    run_job(plan.summary.job, [stamp])
    assert stamp.read_bytes() == sound


def test_files_of_an_interrupted_publication_do_not_outlive_the_next(plan, monkeypatch):
    def copy_one(source, target):
        if any(Path("reports/study/lesmis").glob("*.csv")):
            raise KeyboardInterrupt
        target.write_bytes(source.read_bytes())

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("shutil.copyfile", copy_one)
        run_job(plan.predictions.job, [Path(plan.predictions.files[0])])
    none = Plan(STUDY | {"predict": False}).predictions
    run_job(none.job, [Path(none.files[0])])
    assert not any(Path("reports/study/lesmis").glob("*.csv"))


def test_a_folder_appears_whole_and_is_damaged_by_the_loss_of_a_file():
    with atomic(files := Path("job/files")) as partial:
        partial.mkdir()
        for name in "ab":
            (partial / name).write_text(name)
        assert not files.exists()
    seal([files])
    (files / ".snakemake_timestamp").touch()
    assert damaged_in(files.parent) == []
    (files / "b").unlink()
    assert damaged_in(files.parent) == [files]


@each_harm
def test_a_remembered_value_is_computed_once_unless_it_is_damaged(harm):
    path = Path("facts.json")
    assert [remembered(path, lambda n=n: [n] * 40) for n in (1, 2)] == [[1] * 40] * 2
    path.write_bytes(harm(path.read_bytes()))
    assert remembered(path, lambda: 3) == 3
