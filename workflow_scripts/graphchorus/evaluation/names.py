"""The metrics that a study may ask for, and the pairs that each link metric is measured on."""

import re

LINK_METRICS = {
    "auc": "balanced",
    "ap": "balanced",
    "accuracy": "balanced",
    "mrr": "ranking",
    "hits@K": "ranking",
    "auc_degree_matched": "degree_matched",
    "precision@K": "candidates",
}
LABEL_METRICS = (
    "accuracy",
    "micro_f1",
    "macro_f1",
    "auc",
    "micro_f1_given_counts",
    "macro_f1_given_counts",
    "corrected",
    "net_corrected",
)


def family(metric: str) -> str:
    """`hits@10` belongs to `hits@K`."""
    return re.sub(r"@[1-9][0-9]*$", "@K", metric)


def cutoff(metric: str) -> int:
    """The K of `hits@10`."""
    return int(metric.partition("@")[2])
