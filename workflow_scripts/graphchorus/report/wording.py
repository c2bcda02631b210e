"""Numbers and lists, as the report writes them."""

import re
from collections.abc import Sequence
from math import isnan

import pandas as pd

from graphchorus.evaluation.names import is_error

MOST_NAMED = 8
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def points(value: float, missing: str = "undefined") -> str:
    """A fraction, in percentage points."""
    return missing if isnan(value) else f"{100 * value:z.1f}".replace("-", "−")


def gap(value: float) -> str:
    """A difference in points, with a second decimal where the first would hide it."""
    return f"{100 * value:z.2f}".replace("-", "−") if abs(value) < 0.001 else points(value)


def between(low: float, high: float) -> str:
    if isnan(low):
        return "undefined"
    return "exact" if low == high else f"{points(low)} to {points(high)}"


def spread(values: "pd.Series[float]", metric: str) -> str:
    """The mean ± the standard deviation over the seeds."""
    values = values.dropna()
    shown = "{:.4g}".format if is_error(metric) else points
    return shown(values.mean()) + (f" ± {shown(values.std())}" if len(values) > 1 else "")


def number(value: float) -> str:
    """In the user's unit, to four digits."""
    return (f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}").replace("-", "−")


def visible(text: str) -> str:
    """On one line, with each sign that would steer a terminal or reorder the line spelt out."""
    return _CONTROLS.sub(lambda sign: ascii(sign[0])[1:-1], " ".join(text.split()))


def shortened(text: str, most: int) -> str:
    """A long text loses its middle, since names often differ at the end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def seconds(value: float) -> str:
    if value < 0.1:
        return f"{value:.2f} s"
    if value < 100:
        return f"{value:.{int(value < 9.95)}f} s"
    return f"{value / 60:.1f} min" if value < 6000 else f"{value / 3600:.1f} h"


def megabytes(value: float) -> str:
    return f"{value:.0f} MB" if value < 1000 else f"{value / 1024:.1f} GB"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listing(names: Sequence[str], last: str = "and") -> str:
    """`a, b and c`; of a long list, its start."""
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} others"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else names[0]
