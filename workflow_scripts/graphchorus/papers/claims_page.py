"""The page of all claims."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import pandas as pd

from graphchorus.papers.claims import RULE, CheckResult, Claim, Verdict, verdict
from graphchorus.papers.records import Record
from graphchorus.report.markdown import table_of_rows

CLAIMS_PAGE = Path("docs/claims.md")
FEW = 4
"""Up to so many figures of one method are listed. Of any others, each dataset's range is."""

OPENING = """\
# The papers' claims

Each claim is put in our words, with the paper's own figures, beside what our implementation
measured. A claim that fails here may still be true of the authors' code: parts of it are our
reading, and some runs are reduced. A reason is our conjecture, unless it cites a score."""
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


def claims_page(papers: Sequence[Record]) -> str:
    rule = f"## The rule\n\n{FIXED}\n\n{RULE}"
    return "\n\n".join([OPENING, _tally(papers), rule, *map(_paper_section, papers), COMMANDS])


def _tally(papers: Sequence[Record]) -> str:
    kinds = get_args(Verdict)
    rows = []
    for record in papers:
        verdicts = [verdict(found) for _, found in record.checked]
        link = f"[{record.paper.title}](#{record.paper.title.lower().replace(' ', '-')})"
        rows.append([link, *(str(verdicts.count(kind)) for kind in kinds)])
    return table_of_rows(["Claims of", *map(str.capitalize, kinds)], rows)


def _paper_section(record: Record) -> str:
    paper, run = record.paper, "**This paper's study has not been run.**"
    claims = ["\n".join(f"{k}. {claim.says}" for k, claim in enumerate(paper.claims, 1))]
    if record.exists:
        claims = [_entry(number, *checked) for number, checked in enumerate(record.checked, 1)]
        link = f"[Tables, figures and every check](../{record.folder.as_posix()}/README.md)"
        kind = "A reduced run" if record.reductions() else "The whole study"
        run = f"**{kind}:** {_extent(record)} {link}."
    head = [f"## {paper.title}", f"{paper.credit}.", f"**Ours:** {paper.ours}", run]
    return "\n\n".join([*head, *claims])


def _extent(record: Record) -> str:
    seeds = record.metrics.groupby("dataset", sort=False)["seed"].nunique()
    groups = seeds.groupby(seeds, sort=False)
    return "; ".join(f"{count} seeds on {', '.join(on.index)}" for count, on in groups) + "."


def _entry(number: int, claim: Claim, found: Sequence[CheckResult]) -> str:
    outcome = verdict(found)
    noisy = ", within noise" * (bool(found) and not any(result.clear for result in found))
    lines = [f"{number}. {claim.says}", f"**{outcome.capitalize()}{noisy}.**"]
    if found:
        met = [result.clear for result in found if result.met]
        missed = [result.clear for result in found if not result.met]
        counts = [
            f"{len(clear)} {word} ({sum(clear)} clearly)"
            for word, clear in {"met": met, "missed": missed}.items()
            if clear
        ]
        lines[-1] += f" {_measured(found)}. Checks: {', '.join(counts)}."
    lines += filter(None, [claim.reasons.get(outcome)])
    return f"\\\n{' ' * len(f'{number}. ')}".join(lines)


def _measured(found: Sequence[CheckResult]) -> str:
    what: str = found[0].check.measure if found[0].rivals else "score"
    what = "spread, less the rival's," if what == "spread" else what
    datasets = dict.fromkeys(result.dataset for result in found)
    if len(found) > FEW or len({(f.dataset, f.check.method) for f in found}) > len(datasets):
        ranges = []
        for dataset in datasets:
            own = sorted((f for f in found if f.dataset == dataset), key=lambda f: f.mean)
            ends = dict.fromkeys(result.figure(result.mean) for result in (own[0], own[-1]))
            ranges.append(f"{' to '.join(ends)} on {dataset}")
        return f"Our {what} is {', '.join(ranges)}"
    places = pd.DataFrame([(f.experiment, f.metric) for f in found])
    places = places.loc[:, places.groupby([f.dataset for f in found]).nunique().max() > 1]
    figures = [
        f"{result.figure(result.mean)} on {result.dataset}"
        + f" (`{'`, `'.join(place)}`)" * bool(len(place))
        for result, place in zip(found, places.to_numpy(), strict=True)
    ]
    return f"Our {what} is {', '.join(figures)}"
