"""Planning link prediction: split, draw pairs, fit and score in each view, evaluate."""

from typing import ClassVar

from graphchorus.common.errors import InputError
from graphchorus.data.splits.kinds import LINK_SPLITS
from graphchorus.evaluation.names import LINK_METRICS, cutoff, family
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Job
from graphchorus.study.holdouts import LinkHoldout
from graphchorus.tasks.base import Task
from graphchorus.tasks.links.eval_pairs import NEGATIVES_PER_LINK
from graphchorus.tasks.links.splits import LinkSplit
from graphchorus.tasks.links.time_split import LatestLinks


class Links(Task[LinkSplit]):
    role = LinkScorer
    splits = LINK_SPLITS
    own_keys = ("head",)
    known_metrics = tuple(LINK_METRICS)
    default_metrics: ClassVar[tuple[str, ...]] = (
        "auc",
        "ap",
        "mrr",
        "hits@10",
        "auc_degree_matched",
    )

    def obstacle(self, stats: GraphStats) -> str | None:
        if stats.edges < 3:
            return "has under 3 edges, too few to hold any out"
        if stats.non_edges < 2:
            return "links nearly every pair of nodes, and so leaves no link to predict"
        return None

    def protocol(self, dataset: Dataset) -> str:
        chosen = "kind" in (self.config.split or {})
        untimely = dataset.stats.timed and not dataset.splits_by_time and not chosen
        why = " (the latest rows bring no new links between known nodes)" * untimely
        return f"Link prediction; {self.split(dataset).describe()}{why}"

    def split(self, dataset: Dataset) -> LinkSplit:
        by_time = dataset.splits_by_time and not self.on_seen_edges
        split = self.parse_split("time" if by_time else "random")
        if isinstance(split, LatestLinks) and not dataset.stats.timed:
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} has no times. "
                "Name its column of times with the key `time`."
            )
        for metric in self.metrics:
            if metric == "accuracy" and "valid" not in split.parts:
                raise InputError(
                    f"{self.where}.metrics: accuracy takes its threshold from validation links. "
                    "Give the split a `valid` part, or leave the metric out."
                )
            if family(metric) == "hits@K" and cutoff(metric) > NEGATIVES_PER_LINK:
                raise InputError(
                    f"{self.where}.metrics: a link is ranked among {NEGATIVES_PER_LINK} non-edges, so {metric} "
                    f"is always 1. Choose a K of at most {NEGATIVES_PER_LINK}."
                )
        return split

    def holdout(self, dataset: Dataset, seed: int) -> LinkHoldout:
        where = f"{self.where}.split"
        return LinkHoldout(dataset, self.split(dataset), seed, where, hidden=not self.on_seen_edges)

    def plan_evaluation(self, dataset: Dataset, seed: int) -> Job:
        holdout, specs = self.holdout(dataset, seed), self.measured(dataset)
        inputs = {"split": holdout.job / "notes.json", "network": holdout.problem("test")}
        asked = dict.fromkeys(LINK_METRICS[family(metric)] for metric in self.metrics)
        fitted = {method: spec for method, spec in specs.items() if spec.name != "random"}
        for_lists = {method: spec.for_lists() for method, spec in fitted.items()}
        scorers = {kind: for_lists if kind == "candidates" else fitted for kind in asked}
        scored = 0
        for part in holdout.split.parts:
            inputs |= holdout.problem(part).notes(next(iter(scorers.values())), part)
            for kind in asked:
                pairs, inputs[f"{part}/{kind}"] = holdout.eval_pairs(kind, part)
                inputs[f"pairs/{part}/{kind}"] = pairs
                scored += holdout.whole.expected_count(pairs)
                for method, scorer in scorers[kind].items():
                    inputs[f"{part}/{kind}/{method}"] = holdout.problem(part).scores(scorer, pairs)
        settings = {"methods": [*specs], "parts": holdout.split.parts, "metrics": self.metrics}
        settings["by_chance"] = [method for method in specs if method not in fitted]
        subject = f"links of {holdout.job.subject}"
        cost = Cost.for_pairs(dataset.stats, len(specs) * scored)
        return Job("evaluate", "evaluate_links", "links", subject, settings, inputs, cost=cost)


class Reconstruction(Links):
    """The same questions, put to methods that saw the answers: how much of the graph they keep."""

    on_seen_edges = True
    known_metrics = tuple(name for name, pairs in LINK_METRICS.items() if pairs != "candidates")
    default_metrics = ("auc", "ap")

    def protocol(self, dataset: Dataset) -> str:
        return "Reconstruction, measured on edges that the methods saw: this is not prediction"
