"""summary.md: the answer, the verdict and the main tables, as text."""

from itertools import starmap

import pandas as pd

from graphchorus.report.answers import LONGEST_NAME, LONGEST_REASON, Answer
from graphchorus.report.findings import Finding
from graphchorus.report.markdown import bullets, inert, table_of_columns
from graphchorus.report.results import Results
from graphchorus.report.study_results import PARTIAL, StudyResults, choices, protocol
from graphchorus.report.verdict import standing, verdict
from graphchorus.report.wording import between, megabytes, points, seconds, shortened, spread

MOST_RELATIONS = 12


def summary_page(study: StudyResults) -> str:
    sections = {
        "Answer": [*map(_answer, study.answers)],
        "Verdict": [_verdict(results) for results in study.results],
        "Results": [*map(_results, study.results), *starmap(_across, study.overviews())],
        "Predictions": [
            f"### {dataset.title}\n\n{bullets(map(inert, dataset.predictions))}"
            for dataset in study.datasets
            if dataset.predictions
        ],
        "Skipped": [bullets(map(inert, study.skipped))] if study.skipped else [],
        "Data": [
            f"### {dataset.title}\n\n{bullets(map(inert, dataset.receipt()))}"
            for dataset in study.datasets
        ],
        "How to read this": [bullets(study.guide())],
    }
    parts = [f"## {title}\n\n" + "\n\n".join(body) for title, body in sections.items() if body]
    warning = [f"**PARTIAL.** {PARTIAL}"] * study.partial
    return "\n\n".join([f"# {study.name}", *warning, *parts]) + "\n"


def _answer(answer: Answer) -> str:
    rows = "\n".join(f"{k}. {_finding(each)}" for k, each in enumerate(answer.findings, 1))
    parts = [f"### {answer.title}", rows, inert(answer.trust, code=False), inert(answer.source)]
    return "\n\n".join(filter(None, parts))


def _finding(finding: Finding) -> str:
    names = f" {finding.joint} ".join(shortened(node.name, LONGEST_NAME) for node in finding.nodes)
    evidence = f" ({shortened(finding.evidence, LONGEST_REASON)})" * bool(finding.evidence)
    claim = shortened(finding.claim, LONGEST_REASON) + evidence
    return f"**{inert(names, code=False)}**: {inert(claim, code=False)}"


def _verdict(results: Results) -> str:
    _, headline, reasons = verdict(results)
    return f"### {results.comparison.subject}\n\n**{headline}**\n\n{bullets(reasons)}".rstrip()


def _results(results: Results) -> str:
    comparison, methods = results.comparison, results.ranking

    def scores(part: str, metric: str) -> list[str]:
        values = results.values(part, metric)
        return [spread(values[method], metric) for method in methods]

    names = {"method": [comparison.label(method) for method in methods]}
    columns = {
        results.metric: scores("test", results.metric),
        "95% interval": [between(*results.score(method)[1:]) for method in methods],
        "verdict": [standing(results, method) for method in methods],
    }
    if results.validated:
        columns["validation"] = [spread(results.choosing[m], results.metric) for m in methods]
    if results.usage:
        costs = [results.cost(method) for method in methods]
        columns["CPU time"] = [seconds(cost.cpu_seconds) if cost else "" for cost in costs]
        columns["memory"] = [megabytes(cost.peak_mb) if cost else "" for cost in costs]
    others = {metric: scores("test", metric) for metric in comparison.metrics[1:]}
    tables = [table_of_columns(names | each) for each in (columns, others) if each]
    tables += [table_of_columns(own) for own in [_by_relation(results)] if own]
    notes = bullets(map(inert, [*choices(results), *results.notes()]))
    return "\n\n".join([f"### {comparison.subject}", protocol(results), *tables, notes]).rstrip()


def _by_relation(results: Results) -> dict[str, list[str]]:
    """The winner's scores on the commonest relations."""
    table = results.by_relation()
    if (own := table[table["method"] == results.winner].head(MOST_RELATIONS)).empty:
        return {}
    return {
        "relation": [*map(inert, own["relation"])],
        "test triples": [f"{n / len(results.splits):,.0f}" for n in own["triples"]],
        f"filtered_mrr of {results.winner}": [points(x, "") for x in own["filtered_mrr"]],
    }


def _across(title: str, scores: pd.DataFrame) -> str:
    cells = {str(name): [points(value, "") for value in own] for name, own in scores.items()}
    return f"### {title}\n\n{table_of_columns({'method': [*scores.index]} | cells)}"
