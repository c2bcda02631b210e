"""The page of all claims."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import pandas as pd

from graphchorus.papers.claims import RULE, CheckResult, Judgement, Verdict
from graphchorus.papers.records import PIECE, Record
from graphchorus.report.markdown import table_of_rows

CLAIMS_PAGE = Path("docs/claims.md")
FEW = 4
"""Up to so many figures of one method are listed. Of any others, each dataset's range is."""

OPENING = """\
# The papers' claims

graphchorus implements five papers, and repeats their experiments. This page puts each of their
claims in our words, beside what we measured. A claim that fails here may still be true of the
authors' code, since we rebuilt some formulas from prose and capped some methods. The reason under a
verdict is our conjecture, unless it cites a score."""
FIXED = """\
The bars were fixed before these runs were read, although some of the same comparisons had been
measured before."""
COMMANDS = """\
## Running them

Each paper has a study in `config/papers/`, and a shorter twin whose name ends in `-small`.
[Their CPU times](speed.md#the-papers-studies) range from minutes to hours. These commands need a
checkout:

```sh
snakemake --cores all --configfile config/papers/el_gnn-small.yaml  # run
snakemake --cores all paper --configfile config/papers/el_gnn.yaml  # run, keep and judge
snakemake --cores 1 claims                                          # rewrite the pages
```

An ordinary run writes to `reports/<name>/` alone. The target `paper` also keeps the scores in
`reports/papers/` and rewrites this page. The target `claims` trains nothing: it judges the kept
scores again, by the claims and bars in `config/papers/claims/`.

A long study can be run and kept in pieces. `only` names some experiments, some datasets, or both:

```sh
snakemake --cores all paper --configfile config/papers/adnsl.yaml --config only=usair
snakemake --cores all paper --configfile config/papers/adnsl.yaml --config 'only=[visible_50,ns]'
```

A piece is one experiment on one dataset. It replaces its own scores and leaves the other pieces,
so it needs no cache from an earlier run. A kept piece is dropped if the config now gives it other
settings, or has other `methods`. The run's page lists the pieces that are still missing."""


def claims_page(papers: Sequence[Record]) -> str:
    rule = f"## The rule\n\n{FIXED}\n\n{RULE}"
    return "\n\n".join([OPENING, _tally(papers), rule, *map(_paper_section, papers), COMMANDS])


def _tally(papers: Sequence[Record]) -> str:
    kinds = get_args(Verdict)
    rows = []
    for record in papers:
        verdicts = [judged.verdict for judged in record.judged]
        link = f"[{record.paper.title}](#{record.paper.title.lower().replace(' ', '-')})"
        rows.append([link, *(str(verdicts.count(kind)) for kind in kinds)])
    return table_of_rows(["Claims of", *map(str.capitalize, kinds)], rows)


def _paper_section(record: Record) -> str:
    paper, run = record.paper, "**This paper's study has not been run.**"
    claims = ["\n".join(f"{k}. {claim.says}" for k, claim in enumerate(paper.claims, 1))]
    if record.exists:
        claims = [_entry(number, judged) for number, judged in enumerate(record.judged, 1)]
        link = f"[Tables, figures and every check](../{record.folder.as_posix()}/README.md)"
        kind = "A reduced run" if record.reductions() else "The whole study"
        run = f"**{kind}:** {_extent(record)} {link}."
    head = [f"## {paper.title}", f"{paper.credit}.", f"**Ours:** {paper.ours}", run]
    return "\n\n".join([*head, *claims])


def _extent(record: Record) -> str:
    seeds = record.metrics.groupby(PIECE, sort=False)["seed"].nunique().reset_index()
    if seeds["seed"].nunique() == 1:
        return f"{seeds['seed'][0]} seeds on {', '.join(seeds['dataset'].unique())}."
    places = seeds.groupby(["seed", "experiment"], sort=False)["dataset"].agg(", ".join)
    groups = [
        f"{count} seeds in `{'`, `'.join(own['experiment'])}` on {datasets}"
        for (count, datasets), own in places.reset_index().groupby(["seed", "dataset"], sort=False)
    ]
    return "; ".join(groups) + "."


def _entry(number: int, judged: Judgement) -> str:
    found, outcome = judged.found, judged.verdict
    noisy = ", within noise" * (bool(found) and not any(result.clear for result in found))
    lines = [f"{number}. {judged.claim.says}", f"**{outcome.capitalize()}{noisy}.**"]
    if found:
        lines[-1] += f" {_summary(found)}"
    if judged.caps:
        lines.append(f"**Caps that bound:** {'; '.join(judged.caps)}.")
    if judged.rests_on_caps:
        lines.append(
            f"**Uncapped:** {_summary(judged.uncapped) if judged.uncapped else 'Not run.'}"
        )
    lines += filter(None, [judged.claim.reason(outcome)])
    return f"\\\n{' ' * len(f'{number}. ')}".join(lines)


def _summary(found: Sequence[CheckResult]) -> str:
    met = [result.clear for result in found if result.met]
    missed = [result.clear for result in found if not result.met]
    counts = [
        f"{len(clear)} {word} ({sum(clear)} clearly)"
        for word, clear in {"met": met, "missed": missed}.items()
        if clear
    ]
    return f"{_measured(found)}. Checks: {', '.join(counts)}."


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
