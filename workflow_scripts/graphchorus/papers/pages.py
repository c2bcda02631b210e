"""The page of all claims, and each paper's page of tables."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import pandas as pd

from graphchorus.papers.claims import RULE, Claim, Finding, Verdict, findings, verdict
from graphchorus.papers.records import Record, records
from graphchorus.report.summary import markdown_table
from graphchorus.report.wording import spread

CLAIMS_PAGE = Path("docs/claims.md")
NOTICE = "<!-- Written by `snakemake --cores 1 claims`. Edit config/papers/claims/, not this. -->"
FEW = 4
"""The claims page gives up to so many of a claim's figures, and the range of more."""

OPENING = """\
# The papers' claims

Each claim is put in our words, with the paper's own figures, beside what our implementation
measured. A claim that fails here may still be true of the authors' code: parts of it are our
reading, and the runs are reduced. A reason is our conjecture, unless it cites a score."""
FIXED = """\
It was fixed, with the bars, before these runs were read. Some of the same comparisons had been
measured earlier, and stand on the methods' own pages."""
COMMANDS = """\
## Running them

```sh
snakemake --cores all --configfile config/papers/el_gnn.yaml              # a paper's whole study
snakemake --cores all --configfile config/papers/el_gnn-small.yaml        # its reduced twin
snakemake --cores all paper --configfile config/papers/el_gnn-small.yaml  # run, and keep
snakemake --cores 1 claims                                                # rewrite the pages
```

An ordinary run writes to `reports/<name>/` alone. The target `paper` takes either study, and
replaces that paper's folder in `reports/papers/` and this page. `claims` rewrites the pages and
figures from the kept CSV files, and trains nothing. The claims and their bars are in
`config/papers/claims/`."""
FIGURES = (
    "In a ranking, a dot is the mean and a tick a seed. In a sweep, the band is ± one standard "
    "deviation."
)


def pages() -> dict[Path, str]:
    """Every page's text, by its place."""
    papers = records()
    kept = {record.folder / "README.md": _paper_page(record) for record in papers if record.exists}
    rule = f"## The rule\n\n{FIXED}\n\n{RULE}"
    sections = [OPENING, _tally(papers), rule, *map(_paper_section, papers), COMMANDS]
    return kept | {CLAIMS_PAGE: _page(sections)}


def _page(sections: Sequence[str]) -> str:
    return "\n\n".join([NOTICE, *sections]) + "\n"


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return markdown_table({head: [row[k] for row in rows] for k, head in enumerate(heads)})


def _tally(papers: Sequence[Record]) -> str:
    kinds = get_args(Verdict)
    rows = []
    for record in papers:
        verdicts = [verdict(found) for _, found in _judged(record)]
        link = f"[{record.paper.title}](#{record.paper.title.lower().replace(' ', '-')})"
        rows.append([link, *(str(verdicts.count(kind)) for kind in kinds)])
    return _table(["Claims of", *map(str.capitalize, kinds)], rows)


def _judged(record: Record) -> list[tuple[Claim, list[Finding]]]:
    claims = record.paper.claims
    return [(claim, findings(claim, record.scores) if record.exists else []) for claim in claims]


def _paper_section(record: Record) -> str:
    paper, run = record.paper, "**This paper's study has not been run.**"
    claims = ["\n".join(f"{k}. {claim.says}" for k, claim in enumerate(paper.claims, 1))]
    if record.exists:
        claims = [_entry(number, *judged) for number, judged in enumerate(_judged(record), 1)]
        link = f"[Tables, figures and every check](../{record.folder.as_posix()}/README.md)"
        run = f"**The run:** {_extent(record)} {link}, with all that was reduced."
    head = [f"## {paper.title}", f"{paper.credit}.", f"**Ours:** {paper.ours}", run]
    return "\n\n".join([*head, *claims])


def _extent(record: Record) -> str:
    seeds = record.metrics.groupby("dataset", sort=False)["seed"].nunique()
    groups = seeds.groupby(seeds, sort=False)
    return "; ".join(f"{count} seeds on {', '.join(on.index)}" for count, on in groups) + "."


def _entry(number: int, claim: Claim, found: Sequence[Finding]) -> str:
    outcome = verdict(found)
    noisy = ", within noise" * (bool(found) and not any(finding.clear for finding in found))
    lines = [f"{number}. {claim.says}", f"**{outcome.capitalize()}{noisy}.**"]
    if found:
        met = [finding.clear for finding in found if finding.met]
        missed = [finding.clear for finding in found if not finding.met]
        counts = [
            f"{len(clear)} {word} ({sum(clear)} clearly)"
            for word, clear in {"met": met, "missed": missed}.items()
            if clear
        ]
        lines[-1] += f" {_measured(found)}. Checks: {', '.join(counts)}."
    lines += filter(None, [claim.reasons.get(outcome)])
    return f"\\\n{' ' * len(f'{number}. ')}".join(lines)


def _measured(found: Sequence[Finding]) -> str:
    what = found[0].check.measure if found[0].rivals else "score"
    if len(found) > FEW:
        ranges = []
        for dataset in dict.fromkeys(finding.dataset for finding in found):
            own = sorted((f for f in found if f.dataset == dataset), key=lambda f: f.mean)
            ends = dict.fromkeys(_figure(finding, finding.mean) for finding in (own[0], own[-1]))
            ranges.append(f"{' to '.join(ends)} on {dataset}")
        return f"Our {what} is {', '.join(ranges)}"
    places = pd.DataFrame([(f.experiment, f.metric, f.check.method) for f in found])
    places = places.loc[:, places.groupby([f.dataset for f in found]).nunique().max() > 1]
    figures = [
        f"{_figure(finding, finding.mean)} on {finding.dataset}"
        + f" (`{'`, `'.join(place)}`)" * bool(len(place))
        for finding, place in zip(found, places.to_numpy(), strict=True)
    ]
    return f"Our {what} is {', '.join(figures)}"


def _figure(finding: Finding, value: float) -> str:
    signed = finding.rivals and finding.check.measure != "ratio"
    return f"{value:{'+' if signed else ''}.2f}".replace("-", "−")


def _paper_page(record: Record) -> str:
    study, reductions = record.run["study"], record.reductions()
    sections = [
        f"# {record.paper.title}",
        f"Our run of the experiments of {record.paper.credit}. "
        f"The verdicts are in [the claims](../../../{CLAIMS_PAGE.as_posix()}).",
        f"The study is `config/papers/{study['name']}.yaml`, with the methods of revision "
        f"`{record.run['revision']}`. Test scores are percentages: the mean over the seeds ± their "
        "standard deviation. `metrics.csv` has every value.",
        "## Reductions",
        "\n".join(f"- {line}" for line in reductions) or "None.",
    ]
    test = record.metrics[record.metrics["part"] == "test"]
    for experiment, rows in test.groupby("experiment", sort=False):
        seeds = ", ".join(map(str, rows["seed"].unique()))
        split = ", ".join(f"{k}: {v}" for k, v in study["experiments"][experiment]["split"].items())
        sections += [f"## {experiment}", f"Seeds {seeds}. Split `{{{split}}}`.", _scores(rows)]
    sections += ["## Figures", FIGURES]
    for path in sorted(record.folder.glob("figures/*.png")):
        sections.append(f"![{path.stem}](figures/{path.name})")
    return _page([*sections, "## Checks", _checks(record)])


def _scores(rows: pd.DataFrame) -> str:
    cells = rows.groupby(["method", "dataset", "metric"], sort=False)["value"].agg(spread)
    columns = [*rows[["dataset", "metric"]].drop_duplicates().itertuples(index=False)]
    lines = [
        [f"`{method}`", *(cells.get((method, *column), "") for column in columns)]
        for method in rows["method"].unique()
    ]
    return _table(["method", *map(" ".join, columns)], lines)


def _checks(record: Record) -> str:
    rows = [
        [
            str(number),
            f"{f.experiment}, {f.dataset}, {f.metric}",
            f"`{f.check.method}`",
            f"{f.check.measure} over `{'`, `'.join(f.rivals)}`" if f.rivals else "score",
            f"{_figure(f, f.mean)} ± {f.margin:.2f}",
            f"{'above' if f.check.below is None else 'below'} {f.bar:g}",
            "clearly " * f.clear + ("met" if f.met else "missed"),
        ]
        for number, (_, found) in enumerate(_judged(record), 1)
        for f in found
    ]
    heads = ["claim", "where", "method", "measure", "mean ± 95% margin", "bar", "outcome"]
    return _table(heads, rows)
