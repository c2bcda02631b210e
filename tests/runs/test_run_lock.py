"""Snakemake's locks are cleared after a dead run, and never under a live one."""

import errno
import os
import socket
import time
from base64 import urlsafe_b64encode
from pathlib import Path
from threading import Thread

import pytest
from graphchorus.workflow.checksums import seal

from graphchorus.common import locks
from graphchorus.common.errors import InputError
from graphchorus.common.files import UNFINISHED, atomic, save_text
from graphchorus.workflow.cleaning import clean
from graphchorus.workflow.run_lock import SILENCE, holding

LOCK = Path(".snakemake/locks/0.output.lock")
RESULT = Path(f"results/embed_nodes/line-{'a' * 16}/result.npz")


def sign_of_life(host, age):
    sign = locks.FOLDER / f"1@{host}.alive"
    save_text(sign, "")
    os.utime(sign, (time.time() - age,) * 2)


def finish_a_job():
    save_text(RESULT, "")
    seal([RESULT])
    save_text(RESULT.with_name("job.log"), "run_step on cpu, in /env, as process 1\ndone\n")


def lock_is_cleared():
    save_text(LOCK, f"{RESULT}\nreports/study/metrics.csv\nresu")
    with holding():
        return not LOCK.exists()


def test_a_dead_runs_leftovers_go_and_finished_files_stay():
    kept = [RESULT, Path("reports/study/.mine"), Path(f"reports/{UNFINISHED}thesis.txt")]
    unfinished = [
        RESULT.with_name(f"{UNFINISHED}0123abcd-a.npz"),
        Path(f"reports/s/d/{UNFINISHED}0123abcd-a.csv"),
    ]
    for path in (*kept, *unfinished, RESULT.with_name(f"{UNFINISHED}0123abcd-files") / "edges.txt"):
        save_text(path, "")
    sign_of_life(socket.gethostname(), age=0)
    assert lock_is_cleared()
    assert sorted(path for path in Path().glob("re*/**/*") if path.is_file()) == sorted(kept)


@pytest.mark.parametrize("theirs", ["results/out.txt", "reports/plot.png"])
def test_another_workflows_locks_and_markers_stay(theirs):
    def marker(file):
        return Path(".snakemake/incomplete", urlsafe_b64encode(str(file).encode()).decode())

    kept = [LOCK.with_name("1.input.lock"), LOCK.with_name("1.output.lock"), marker(theirs)]
    for path, text in zip([*kept, marker(RESULT)], ["", f"{theirs}\n", "", ""], strict=True):
        save_text(path, text)
    assert lock_is_cleared()
    assert all(path.exists() for path in kept)
    assert not marker(RESULT).exists()
    with pytest.raises(InputError, match="Another Snakemake workflow"):
        clean()


def test_a_live_run_keeps_its_lock_and_the_file_that_it_is_writing():
    with holding(), atomic(RESULT) as partial:
        partial.write_text("half")
        assert not lock_is_cleared()
    assert RESULT.read_text() == "half"
    assert lock_is_cleared()


@pytest.mark.parametrize(("age", "cleared"), [(5, False), (SILENCE + 5, True)])
def test_a_run_on_another_host_is_alive_until_it_falls_silent(age, cleared):
    sign_of_life(f"not-{socket.gethostname()}", age)
    assert lock_is_cleared() == cleared


def test_without_locks_in_the_file_system_signs_of_life_decide(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", refuse)
    with holding():
        assert not lock_is_cleared()
    assert lock_is_cleared()


def test_a_run_waits_for_the_jobs_of_a_killed_one(capsys):
    with locks.opened(locks.JOBS) as orphan:
        locks.share(orphan)
        (run := Thread(target=lock_is_cleared)).start()
        while "waits for their results" not in capsys.readouterr().out:
            assert run.is_alive()
            time.sleep(0.01)
        assert LOCK.exists()
    run.join()
    assert not LOCK.exists()


@pytest.mark.parametrize("lock", [locks.RUNS, locks.JOBS], ids=["run", "job"])
def test_clean_refuses_while_something_is_alive_but_not_after_a_kill(lock):
    finish_a_job()
    save_text(LOCK, f"{RESULT}\nreports/study/metrics.csv\nresu")
    with locks.opened(lock) as held:
        locks.share(held)
        with pytest.raises(InputError, match="alive"):
            clean()
    assert RESULT.exists()
    assert "Deleted 1 " in clean()


def test_clean_deletes_nothing_if_it_cannot_tell_what_a_report_stands_on():
    finish_a_job()
    save_text(Path(f"reports/study/.summary-{'b' * 16}"), '{"files": [')
    with pytest.raises(InputError, match="damaged"):
        clean()
    assert RESULT.exists()


def test_clean_deletes_only_what_a_job_provably_wrote():
    finish_a_job()
    theirs = Path("results/mine/run-0123456789abcdef")
    kept = [theirs / "job.log", theirs / "usage.json", theirs / "result.npz"]
    kept += [RESULT.with_name("notes.txt"), Path("elsewhere/job.log")]
    for path in kept:
        save_text(path, "mine")
    theirs.with_name(f"link-{'c' * 16}").symlink_to(Path("elsewhere").absolute())
    assert "Deleted 1 " in clean()
    assert sorted(Path().glob("[re]*/**/*.*")) == sorted(kept)
