"""The parts of a metric's name."""

import re


def family(metric: str) -> str:
    """`hits@10` belongs to `hits@K`."""
    return re.sub(r"@[1-9][0-9]*$", "@K", metric)


def cutoff(metric: str) -> int:
    """The K of `hits@10`."""
    return int(metric.partition("@")[2])
