"""summary.md: the verdict, and tables that read as well in a terminal as on a page."""

import re
from collections.abc import Iterable, Sequence
from itertools import starmap

import pandas as pd

from graphchorus.report.findings import PARTIAL, Findings, choices, protocol
from graphchorus.report.overview import overviews
from graphchorus.report.results import Results
from graphchorus.report.verdict import standing, verdict
from graphchorus.report.wording import between, megabytes, points, seconds, spread


def summary_page(findings: Findings) -> str:
    sections = {
        "Verdict": [_verdict(results) for results in findings.results],
        "Results": [
            *map(_results, findings.results),
            *starmap(_across, overviews(findings.results)),
        ],
        "Predictions": [
            f"### {dataset.title}\n\n{_list(dataset.predictions)}"
            for dataset in findings.datasets
            if dataset.predictions
        ],
        "Skipped": [_list(map(_inert, findings.skipped))] if findings.skipped else [],
        "Data": [
            f"### {dataset.title}\n\n{_list(map(_inert, dataset.receipt()))}"
            for dataset in findings.datasets
        ],
        "How to read this": [_list(findings.guide())],
    }
    parts = [f"## {title}\n\n" + "\n\n".join(body) for title, body in sections.items() if body]
    warning = [f"**PARTIAL.** {PARTIAL}"] * findings.partial
    return "\n\n".join([f"# {findings.name}", *warning, *parts]) + "\n"


def _verdict(results: Results) -> str:
    _, headline, reasons = verdict(results)
    return f"### {results.comparison.subject}\n\n**{headline}**\n\n{_list(reasons)}".rstrip()


def _results(results: Results) -> str:
    comparison, methods = results.comparison, results.ranking

    def scores(part: str, metric: str) -> list[str]:
        values = results.values(part, metric)
        return [spread(values[method]) for method in methods]

    names = {"method": [comparison.label(method) for method in methods]}
    columns = {
        results.metric: scores("test", results.metric),
        "95% interval": [between(*results.score(method)[1:]) for method in methods],
        "verdict": [standing(results, method) for method in methods],
    }
    if results.validated:
        columns["validation"] = scores("valid", results.metric)
    if results.usage:
        costs = [results.cost(method) for method in methods]
        columns["CPU time"] = [seconds(cost.cpu_seconds) if cost else "" for cost in costs]
        columns["memory"] = [megabytes(cost.peak_mb) if cost else "" for cost in costs]
    others = {metric: scores("test", metric) for metric in comparison.metrics[1:]}
    tables = [markdown_table(names | each) for each in (columns, others) if each]
    notes = _list(map(_inert, [*choices(results), *results.notes()]))
    return "\n\n".join([f"### {comparison.subject}", protocol(results), *tables, notes]).rstrip()


def _across(title: str, scores: pd.DataFrame) -> str:
    cells = {str(name): [points(value, "") for value in own] for name, own in scores.items()}
    return f"### {title}\n\n{markdown_table({'method': [*scores.index]} | cells)}"


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def markdown_table(columns: dict[str, list[str]]) -> str:
    widths = [max(map(len, [head, *cells])) for head, cells in columns.items()]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    rows: list[Sequence[str]] = [list(columns), rule, *zip(*columns.values(), strict=True)]
    return "\n".join(
        f"| {' | '.join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])} |"
        for name, *cells in rows
    )


def _inert(text: str) -> str:
    """The text, with nothing left that Markdown would act on but a `plain_word` in code type."""
    code, active = r"(?<!`)`\w[\w.: -]*`(?!`)", r"[\\`*<>\[\]|&~$]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(f"({code})|{active}", lambda m: m[1] or f"\\{m[0]}", " ".join(text.split()))
