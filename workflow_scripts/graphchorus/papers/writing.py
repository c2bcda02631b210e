"""What the targets `paper` and `claims` do."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from graphchorus.files import save_text
from graphchorus.papers.figures import draw_figures
from graphchorus.papers.pages import pages
from graphchorus.papers.records import CONFIGS, Record, record_of, records


def keep_run(study: Mapping[str, Any], report: str, log: str) -> None:
    """Make the study's finished run, in the folder `report`, its paper's kept one."""
    describe = ["git", "-C", str(CONFIGS), "describe", "--always", "--dirty"]
    revision = subprocess.check_output(describe, text=True).strip()
    record = record_of(study["name"])
    record.keep(study, Path(report), revision)
    write_pages(log, record)


def write_pages(log: str, *to_draw: Record) -> None:
    """Write every page, after drawing the figures of these records, or else of all."""
    for record in to_draw or records():
        if record.exists:
            draw_figures(record)
    texts = pages()
    for path, text in texts.items():
        save_text(path, text)
    save_text(Path(log), wrote := "".join(f"Wrote {path}\n" for path in texts))
    print(wrote, end="")
