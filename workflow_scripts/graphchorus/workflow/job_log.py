"""The lines of a job's log that other processes read."""

import os
import re
import sys
from pathlib import Path

LOG = "job.log"
DONE, FAILED, PROGRESS = "done", "failed: ", "progress: "
OPENING = re.compile(r"(\w+) on (cpu|cuda|GPU \S+), in .*, as process \d+$")


def opening(stage: str, device: str) -> str:
    return f"{stage} on {device}, in {sys.prefix}, as process {os.getpid()}"


def log_lines(log: Path) -> list[str]:
    try:
        return log.read_text(errors="replace").splitlines()
    except FileNotFoundError:
        return []
