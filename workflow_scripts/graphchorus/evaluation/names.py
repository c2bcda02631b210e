"""The parts of a metric's name."""

import re
from math import inf


def family(metric: str) -> str:
    """`hits@10` belongs to `hits@K`."""
    return re.sub(r"@[1-9][0-9]*$", "@K", metric)


def cutoff(metric: str) -> int:
    """The K of `hits@10`."""
    return int(metric.partition("@")[2])


def is_error(metric: str) -> bool:
    """Whether it is in the labels' own unit, and better when lower. Any other is a share of 1."""
    return metric in ("rmse", "mae")


def bounds(metric: str) -> tuple[float, float]:
    if is_error(metric):
        return 0, inf
    return {"r2": -inf, "spearman": -1}.get(metric, 0), 1
