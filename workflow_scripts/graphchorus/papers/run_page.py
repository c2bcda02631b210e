"""A kept run's page: its reductions, tables, figures and checks."""

import pandas as pd

from graphchorus.papers.claims_page import CLAIMS_PAGE
from graphchorus.papers.records import Record
from graphchorus.report.markdown import bullets, table_of_rows
from graphchorus.report.wording import spread

FIGURES = (
    "In a ranking, a dot is the mean and a tick a seed. In a sweep, the band is ± one standard "
    "deviation."
)
OUTDATED = "That config has been edited since; `run.yaml` has it as it was run. "


def run_page(record: Record) -> str:
    study, reductions = record.run["study"], record.reductions()
    sections = [
        f"# {record.paper.title}",
        f"Our run of the experiments of {record.paper.credit}. "
        f"The verdicts are in [the claims](../../../{CLAIMS_PAGE.as_posix()}).",
        f"The study is `config/papers/{study['name']}.yaml`, with the methods of revision "
        f"`{record.run['revision']}`{_earlier(record)}. {OUTDATED * record.outdated}"
        "Test scores are percentages: the mean over the seeds ± their standard deviation. "
        "`metrics.csv` has every value.",
        "## Reductions",
        bullets(reductions) or "None.",
    ]
    test = record.metrics[record.metrics["part"] == "test"]
    for experiment, rows in test.groupby("experiment", sort=False):
        seeds = ", ".join(map(str, rows["seed"].unique()))
        split = ", ".join(f"{k}: {v}" for k, v in study["experiments"][experiment]["split"].items())
        sections += [f"## {experiment}", f"Seeds {seeds}. Split `{{{split}}}`.", _scores(rows)]
    sections += ["## Figures", FIGURES]
    for path in sorted(record.folder.glob("figures/*.png")):
        sections.append(f"![{path.stem}](figures/{path.name})")
    return "\n\n".join([*sections, "## Checks", _checks(record)])


def _earlier(record: Record) -> str:
    pieces: dict[str, list[str]] = {}
    for (experiment, dataset), revision in record.pieces.items():
        if revision != record.run["revision"]:
            pieces.setdefault(revision, []).append(f"{experiment} on {dataset}")
    return "".join(f", or `{revision}` for {', '.join(own)}" for revision, own in pieces.items())


def _scores(rows: pd.DataFrame) -> str:
    groups = rows.groupby(["method", "dataset", "metric"], sort=False)["value"]
    cells = {key: spread(values, str(key[2])) for key, values in groups}
    columns = [*rows[["dataset", "metric"]].drop_duplicates().itertuples(index=False)]
    lines = [
        [f"`{method}`", *(cells.get((method, *column), "") for column in columns)]
        for method in rows["method"].unique()
    ]
    return table_of_rows(["method", *map(" ".join, columns)], lines)


def _checks(record: Record) -> str:
    rows = [
        [
            str(number),
            f"{f.experiment}{run}, {f.dataset}, {f.metric}",
            f"`{f.check.method}`",
            f"{f.check.measure} over `{'`, `'.join(f.rivals)}`" if f.rivals else "score",
            f"{f.figure(f.mean)} ± {f.margin:.2f}",
            f"{'above' if f.check.below is None else 'below'} {f.bar:g}",
            "clearly " * f.clear + ("met" if f.met else "missed"),
        ]
        for number, judged in enumerate(record.judged, 1)
        for run, found in {"": judged.found, " uncapped": judged.uncapped}.items()
        for f in found
    ]
    heads = ["claim", "where", "method", "measure", "mean ± 95% margin", "bar", "outcome"]
    return table_of_rows(heads, rows)
