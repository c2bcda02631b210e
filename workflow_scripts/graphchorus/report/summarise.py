"""Gather every split's results into the CSV files, summary.md and summary.tex."""

from graphchorus.common.files import save_text
from graphchorus.report.gathering import gather
from graphchorus.report.latex import latex_tables
from graphchorus.report.sheets import sheets
from graphchorus.report.summary import summary_page
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    study = gather(work)
    for name, table in sheets(study.results).items():
        save_text(work.folder / f"{name}.csv", table.to_csv(index=False, lineterminator="\n"))
    save_text(work.folder / "summary.md", summary_page(study))
    save_text(work.folder / "summary.tex", latex_tables(study))
