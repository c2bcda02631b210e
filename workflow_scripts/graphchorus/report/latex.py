"""summary.tex: a table for each experiment and dataset, to `\\input` into a paper."""

import re

from graphchorus.evaluation.names import is_error
from graphchorus.report.results import Results
from graphchorus.report.study_results import PARTIAL, StudyResults, protocol
from graphchorus.report.wording import spread

_COMMANDS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
    "−": "$-$",
    "†": r"$^\dagger$",
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    # A row that starts with either would be read as an argument of the line break before it.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
}


def latex_tables(study: StudyResults) -> str:
    tables = [_table(results, study.partial) for results in study.results]
    return "\n\n".join([r"% Needs \usepackage{booktabs}.", *tables]) + "\n"


def escape(text: str) -> str:
    return re.sub(r"\s+", " ", text).translate(str.maketrans(_COMMANDS))


def _table(results: Results, partial: bool) -> str:
    comparison = results.comparison
    columns = [_column(results, metric) for metric in comparison.metrics]
    heads = map(escape, ["method", *comparison.metrics])
    rows = zip([escape(comparison.label(m)) for m in results.ranking], *columns, strict=True)
    untested = any(map(results.untested, comparison.metrics))
    dagger = f" †Untested against {results.winner}." * untested
    errors = [metric for metric in comparison.metrics if is_error(metric)]
    units = f" (in the labels' unit: {', '.join(errors)})" * any(errors)
    caption = (
        f"{comparison.subject}. {protocol(results)} Test scores in percent{units}"
        f"{', mean ± standard deviation' * (len(results.splits) > 1)}. Bold: {results.winner}, "
        f"picked on {'validation' if results.validated else 'test'} data, and all that tie with it "
        f"or beat it (paired tests, Holm's correction, 5% level).{dagger}{f' {PARTIAL}' * partial}"
    )
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escape(caption)}}}",
        rf"\begin{{tabular}}{{l{'r' * len(columns)}}}",
        r"\toprule",
        " & ".join(heads) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines)


def _column(results: Results, metric: str) -> list[str]:
    values, cells = results.values("test", metric), []
    unbeaten, untested = results.unbeaten(metric), results.untested(metric)
    for method in results.ranking:
        cell = escape(spread(values[method], metric) + "†" * (method in untested))
        cells.append(rf"\textbf{{{cell}}}" if method in unbeaten else cell)
    return cells
