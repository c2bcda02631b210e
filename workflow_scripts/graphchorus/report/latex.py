"""summary.tex: a table for each experiment and dataset, to `\\input` into a paper."""

from collections.abc import Sequence

from graphchorus.evaluation.names import is_error
from graphchorus.report.results import Results
from graphchorus.report.study_results import PARTIAL, StudyResults, protocol
from graphchorus.report.wording import number, points, visible

MARKS = {
    "tie": ("≈", "Ties with"),
    "better": ("↑", "Beats"),
    "untested": ("†", "Untested against"),
}
MOST_COLUMNS = 3
"""The metrics that fit side by side on a page."""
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
    "≈": r"$^\approx$",
    "↑": r"$^\uparrow$",
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    # A row that starts with either would be read as an argument of the line break before it.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
}


def latex_tables(study: StudyResults) -> str:
    tables = [_table(results, study.partial) for results in study.results]
    return "\n\n".join([r"% Needs \usepackage{booktabs}.", *tables]) + "\n"


def escape(text: str) -> str:
    return visible(text).translate(str.maketrans(_COMMANDS))


def _table(results: Results, partial: bool) -> str:
    comparison, metrics = results.comparison, results.comparison.metrics
    errors = [metric for metric in metrics if is_error(metric)]
    units = f" (in the labels' unit: {', '.join(errors)})" * any(errors)
    found = {_outcome(results, m, metric) for m in results.ranking for metric in metrics}
    key = [f" {mark}{words} {results.winner}." for o, (mark, words) in MARKS.items() if o in found]
    caption = (
        f"{comparison.subject}. {protocol(results)} Mean test scores in percent{units}, with 95% "
        f"intervals. Bold: {results.winner}, picked on "
        f"{'validation' if results.validated else 'test'} data, and all that tie with it "
        "or beat it (paired tests, Holm's correction, 5% level)."
        f"{''.join(key)}{f' {PARTIAL}' * partial}"
    )
    tabulars = (
        _tabular(results, metrics[k : k + MOST_COLUMNS])
        for k in range(0, len(metrics), MOST_COLUMNS)
    )
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escape(caption)}}}",
        r"\footnotesize\setlength{\tabcolsep}{3pt}",
        "\n\\par\\medskip\n".join(tabulars),
        r"\end{table}",
    ]
    return "\n".join(lines)


def _tabular(results: Results, metrics: Sequence[str]) -> str:
    heads = ["method", *(rf"\multicolumn{{2}}{{c}}{{{escape(metric)}}}" for metric in metrics)]
    rows = (
        [escape(results.comparison.label(m)), *(_cells(results, m, metric) for metric in metrics)]
        for m in results.ranking
    )
    lines = [
        rf"\begin{{tabular}}{{l{'r@{}l' * len(metrics)}}}",
        r"\toprule",
        " & ".join(heads) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines)


def _cells(results: Results, method: str, metric: str) -> str:
    """The mean; and then its mark and its interval, so that the means line up."""
    score, outcome = results.score(method, metric), _outcome(results, method, metric)
    mean, low, high = (escape(number(x) if is_error(metric) else points(x)) for x in score)
    mean = rf"\textbf{{{mean}}}" if outcome in ("picked", "tie", "better") else mean
    mark = rf"\rlap{{{escape(MARKS[outcome][0])}}}" if outcome in MARKS else ""
    interval = rf"\hspace{{0.9em}}{{\scriptsize[{low}, {high}]}}" * (score.low < score.high)
    return f"{mean} & {mark}{interval}"


def _outcome(results: Results, method: str, metric: str) -> str:
    if method == results.winner:
        return "picked"
    return results.lead(method, results.winner, metric).outcome
