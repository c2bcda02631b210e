"""What the targets `paper` and `claims` do."""

import subprocess
from pathlib import Path

from graphchorus.common.errors import InputError
from graphchorus.common.files import save_text
from graphchorus.papers.caps import bound_in
from graphchorus.papers.claims_page import CLAIMS_PAGE, claims_page
from graphchorus.papers.figures import draw_figures
from graphchorus.papers.records import Record, record_of, records
from graphchorus.papers.run_page import run_page
from graphchorus.workflow.packaged import workflow_folder
from graphchorus.workflow.plan import Plan

NOTICE = "<!-- Written by `snakemake --cores 1 claims`. Edit config/papers/claims/, not this. -->"


def refuse_to_keep(name: str) -> None:
    """Raise before the study runs what keeping it would raise afterwards."""
    record_of(name)
    revision(workflow_folder())


def keep_run(plan: Plan, log: str) -> None:
    """Keep a finished run, or the pieces that `only` names, as its paper's."""
    record, report = record_of(plan.config.name), Path(plan.report_folder)
    write_pages(log, record.keep(plan.values, report, revision(workflow_folder()), bound_in(plan)))


def revision(checkout: Path) -> str:
    """The commit that is checked out, marked if the code was edited. Kept runs do not count."""
    if not (checkout / ".git").exists():
        raise InputError(
            "A kept run names the commit that made it, so `paper` needs a git checkout. "
            "Without that target, the study still writes its report."
        )

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=checkout, text=True).strip()

    edited = git("status", "--porcelain", "workflow_scripts")
    return git("rev-parse", "--short", "HEAD") + "-dirty" * bool(edited)


def pages() -> dict[Path, str]:
    """Every page's text, by its place."""
    papers = records()
    texts = {record.folder / "README.md": run_page(record) for record in papers if record.exists}
    texts[CLAIMS_PAGE] = claims_page(papers)
    return {path: f"{NOTICE}\n\n{text}\n" for path, text in texts.items()}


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
