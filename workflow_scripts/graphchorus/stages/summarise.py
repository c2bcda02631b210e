"""Gather every split's results into the CSV files, summary.md and summary.tex."""

from graphchorus.files import save_text
from graphchorus.report.latex import latex_tables
from graphchorus.report.sheets import sheets
from graphchorus.report.summary import summary_page
from graphchorus.stages.gathering import gather
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    findings = gather(work)
    for name, table in sheets(findings.results).items():
        save_text(work.folder / f"{name}.csv", table.to_csv(index=False, lineterminator="\n"))
    save_text(work.folder / "summary.md", summary_page(findings))
    save_text(work.folder / "summary.tex", latex_tables(findings))
