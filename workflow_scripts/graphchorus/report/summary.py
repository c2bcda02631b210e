"""summary.md: tables that read as well in a terminal as on a page."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from graphchorus.data.reading.receipt import describe
from graphchorus.report.comparison import Comparison

FEW_TEST_CASES = 30

READING_GUIDE = """\
- Scores are percentages: the mean over the seeds ± their standard deviation, on test data unless
  marked. `metrics.csv` has every value, and `figures/` draws them.
- Methods stand in the order of their validation score. Nothing was chosen on test data.
- A control uses chance or degree alone. A method that does not beat it has learned nothing more.
- Within a seed, all methods get the same split and the same non-edges. For `mrr` and `hits@K`, a
  link is ranked among 100 non-edges that share one of its ends. Ties share the mean rank."""
PREDICTION_GUIDE = """\
- `backtest_precision` is the share of hidden links in the list down to that rank, when a random
  tenth of the known links was hidden. It is no probability. It understates where many links are
  truly missing, since those count as misses, and overstates where few are, or where the missing
  ones are unlike the known.
- `confidence` is calibrated on the known labels, so it holds for nodes that are like those."""


def summary_page(
    name: str,
    comparisons: Sequence[str],
    predictions: Mapping[str, Sequence[str]],
    skipped: Sequence[str],
    datasets: Sequence[str],
) -> str:
    sections = {
        "Results": comparisons,
        "Predictions": [f"### {title}\n\n{_list(notes)}" for title, notes in predictions.items()],
        "Skipped": [_list(skipped)] if skipped else [],
        "Data": datasets,
        "How to read this": [READING_GUIDE + f"\n{PREDICTION_GUIDE}" * bool(predictions)],
    }
    parts = [f"## {title}\n\n" + "\n\n".join(body) for title, body in sections.items() if body]
    return "\n\n".join([f"# {name}", *parts]) + "\n"


def comparison_section(
    comparison: Comparison, metrics: pd.DataFrame, splits: Sequence[Mapping[str, Any]]
) -> str:
    test, valid = (comparison.values(metrics, part) for part in ("test", "valid"))
    columns = {metric: test[metric] for metric in comparison.metrics}
    if not valid.empty:
        columns[f"validation {comparison.metrics[0]}"] = valid[comparison.metrics[0]]
    rows = [
        [comparison.label(method), *(_spread(values.loc[method]) for values in columns.values())]
        for method in comparison.ranking(metrics)
    ]
    tested, unit = min(split["tested"] for split in splits), splits[0]["unit"]
    notes = [*comparison.caveats, *dict.fromkeys(n for split in splits for n in split["notes"])]
    if tested < FEW_TEST_CASES:
        notes.append("The test set is too small to tell methods apart.")
    return "\n\n".join(
        [
            f"### {comparison.heading} on {comparison.title}",
            f"{comparison.protocol}; {_count(tested, f'test {unit}')}; "
            f"{_count(len(splits), 'seed')}.",
            _table(["method", *columns], rows),
            *([_list(notes)] if notes else []),
        ]
    )


def dataset_section(dataset: Mapping[str, Any], receipt: Mapping[str, Any]) -> str:
    facts = dataset["facts"]
    # An import is shared by all files with its content, so only the study knows their names.
    receipt = dict(receipt) | {k: receipt[k] | {"file": n} for k, n in dataset["files"].items()}
    kinds = [kind for kind in ("directed", "weighted", "bipartite") if facts[kind]]
    sizes = [
        f"{name}: {facts[name]:,}"
        for name in ("nodes", "edges", "features", "classes")
        if facts[name]
    ]
    lines = describe(receipt) or ["; ".join([*sizes, *kinds]).capitalize() + ".", dataset["about"]]
    return f"### {dataset['title']}\n\n{_list(map(_inert, lines))}"


def _spread(values: "pd.Series[float]") -> str:
    if (values := 100 * values.dropna()).empty:
        return "undefined"
    return f"{values.mean():.1f}" + (f" ± {values.std():4.1f}" if len(values) > 1 else "")


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "\n".join(
        f"| {' | '.join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])} |"
        for name, *cells in (heads, rule, *rows)
    )


def _inert(text: str) -> str:
    """The user's text, with no character left that Markdown would act on."""
    return re.sub(r"([\\`*_<>\[\]|&~$])", r"\\\1", " ".join(text.split()))
