"""Running a stage as a job: check what it reads, seal what it wrote, and log how it ended."""

import logging
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from graphchorus.common import locks, progress
from graphchorus.common.errors import InputError
from graphchorus.common.files import save_text
from graphchorus.stages.work import Work
from graphchorus.workflow.checksums import SEAL, is_damaged, seal

DONE, FAILED, PROGRESS = "done", "failed: ", "progress: "
"""How the lines of a job's log start that the console reads."""


def perform(stage: str, work: Work, outputs: Sequence[Path]) -> None:
    """Return if the stage succeeds, and exit with the reason if it does not."""
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(logging.Formatter(f"{PROGRESS}%(message)s"))
    progress.LOG.handlers = [handler]
    progress.LOG.setLevel(logging.INFO)
    try:
        with locks.opened(locks.JOBS) as lock:
            locks.share(lock)
            _run(stage, work, outputs)
            print(DONE, flush=True)
    except (InputError, OSError) as error:
        # These are the user's to fix, and a traceback would only bury the message.
        sys.exit(FAILED + " ".join(str(error).splitlines()))
    except Exception as error:
        traceback.print_exc()
        kind = "Out of memory" if isinstance(error, MemoryError) else type(error).__name__
        sys.exit(FAILED + " ".join(f"{kind}: {error}".splitlines()).removesuffix(": "))


def run_here(stage: str, work: Work, outputs: Sequence[Path]) -> None:
    """In the calling process, which gets any error."""
    _run(stage, work, outputs)
    save_text(work.folder / "job.log", f"{opening(stage, work.device)}\n{DONE}\n")


def opening(stage: str, device: str) -> str:
    return f"{stage} on {device}, in {sys.prefix}, as process {os.getpid()}"


def _run(stage: str, work: Work, outputs: Sequence[Path]) -> None:
    for path in filter(is_damaged, set(work.inputs.values())):
        raise InputError(f"{path} is damaged. Start the run again, and it is computed again.")
    for output in outputs:
        output.with_name(SEAL).unlink(missing_ok=True)
    import_module(f"graphchorus.stages.{stage}").run(work)
    # Published files are copies, and are held to the seals of their originals.
    if stage != "publish":
        seal(outputs)
