"""A dead run's leftovers are cleared, a live one is left alone, and `clean` spares the user's."""

import errno
import os
import shutil
import socket
import time
from pathlib import Path
from threading import Thread

import pytest

from graphchorus.common import locks
from graphchorus.common.errors import InputError
from graphchorus.common.files import UNFINISHED, save_text
from graphchorus.steps.running import run_step
from graphchorus.steps.stores import FolderStore
from graphchorus.workflow.cleaning import clean
from graphchorus.workflow.job_log import opening
from graphchorus.workflow.run_lock import SILENCE, alive, claim
from tests.runs.jobs import step

STEP = step("line", 1)
RESULT = Path(str(STEP.result))
HALF = RESULT.with_name(f"{UNFINISHED}0123abcd-a.npz")


def sign_of_life(host, age, work=""):
    sign = locks.FOLDER / f"1@{host}.alive"
    save_text(sign, work)
    os.utime(sign, (time.time() - age,) * 2)
    return sign


def finish_a_job():
    run_step(STEP, FolderStore())
    save_text(RESULT.with_name("job.log"), f"{opening('fit', 'cpu')}\ndone\n")


def is_tidied():
    save_text(HALF, "")
    with alive(tidies=True):
        return not HALF.exists()


def test_a_dead_runs_leftovers_go_and_finished_files_stay():
    kept = [RESULT, Path("reports/study/.mine"), Path(f"reports/{UNFINISHED}thesis.txt")]
    unfinished = [
        Path(f"reports/s/d/{UNFINISHED}0123abcd-a.csv"),
        RESULT.with_name(f"{UNFINISHED}0123abcd-files") / "edges.txt",
    ]
    for path in (*kept, *unfinished):
        save_text(path, "")
    sign = sign_of_life(socket.gethostname(), age=0)
    assert is_tidied()
    assert not sign.exists()
    assert sorted(path for path in Path().glob("re*/**/*") if path.is_file()) == sorted(kept)


def test_a_live_run_keeps_the_file_that_it_is_writing():
    with locks.opened(sign_of_life(socket.gethostname(), age=9999)) as held:
        locks.share(held)
        assert not is_tidied()
    assert is_tidied()


@pytest.mark.parametrize(("age", "tidied"), [(5, False), (SILENCE + 5, True)])
def test_a_run_on_another_host_is_alive_until_it_falls_silent(age, tidied):
    sign_of_life(f"not-{socket.gethostname()}", age)
    assert is_tidied() == tidied


@pytest.mark.parametrize(("age", "tidied"), [(5, False), (SILENCE + 5, True)])
def test_without_locks_in_the_file_system_signs_of_life_decide(monkeypatch, age, tidied):
    def refuse(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", refuse)
    sign_of_life(socket.gethostname(), age)
    assert is_tidied() == tidied


def test_two_runs_share_a_folder_unless_they_would_write_the_same():
    sign_of_life("elsewhere", 5, "a\nb")
    with alive(tidies=True) as sign:
        claim(sign, ["c"])
        claim(sign, ["c", "d"])
        with pytest.raises(InputError, match="Another run is alive"):
            claim(sign, ["c", "b"])


def test_a_run_waits_for_the_jobs_of_a_killed_one(capsys):
    with locks.opened(locks.JOBS) as orphan:
        locks.share(orphan)
        (run := Thread(target=is_tidied)).start()
        while "waits for their results" not in capsys.readouterr().out:
            assert run.is_alive()
            time.sleep(0.01)
        assert HALF.exists()
    run.join()
    assert not HALF.exists()


@pytest.mark.parametrize(
    "lock", [locks.FOLDER / f"1@{socket.gethostname()}.alive", locks.JOBS], ids=["run", "job"]
)
def test_clean_refuses_while_something_is_alive_but_not_after_a_kill(lock):
    finish_a_job()
    with locks.opened(lock) as held:
        locks.share(held)
        with pytest.raises(InputError, match="alive"):
            clean()
    assert RESULT.exists()
    assert "Deleted 1 " in clean()
    assert not RESULT.parent.exists()


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (f"reports/study/.summary-{'b' * 16}", "damaged"),
        (".snakemake/locks/0.lock", "Another Snakemake"),
    ],
)
def test_clean_deletes_nothing_if_it_cannot_tell_what_is_needed(file, words):
    finish_a_job()
    save_text(Path(file), '{"files": [')
    with pytest.raises(InputError, match=words):
        clean()
    assert RESULT.exists()


def test_clean_deletes_only_what_a_step_provably_wrote():
    finish_a_job()
    theirs = Path("results/mine/run-0123456789abcdef")
    names = ("job.log", "usage.json", "checksums.json", "result.npz", "facts-0123456789abcdef.json")
    kept = [
        *(theirs / name for name in names),
        RESULT.with_name("notes.txt"),
        Path("elsewhere/job.log"),
    ]
    kept += Path(shutil.copytree(RESULT.parent, theirs.with_name(RESULT.parent.name))).iterdir()
    for path in kept:
        if not path.exists():
            save_text(path, "mine")
    theirs.with_name(f"link-{'c' * 16}").symlink_to(Path("elsewhere").absolute())
    assert "Deleted 1 " in clean()
    assert sorted(Path().glob("[re]*/**/*.*")) == sorted(kept)
