"""Planning link prediction: split, draw pairs, fit and score in each view, evaluate."""

from functools import cached_property

from graphchorus.data.facts import Facts
from graphchorus.data.splits.kinds import LINK_SPLITS
from graphchorus.data.splits.links import LinkSplit
from graphchorus.data.splits.questions import RIVALS
from graphchorus.errors import InputError
from graphchorus.evaluation.names import LINK_METRICS, cutoff, family
from graphchorus.methods.base import Cost, LinkScorer
from graphchorus.study.config import parse_kind
from graphchorus.study.datasets import Dataset
from graphchorus.study.jobs import Artifact, Job, detach_files
from graphchorus.study.steps import Problem
from graphchorus.study.tasks.base import Experiment


class LinkExperiment(Experiment):
    role = LinkScorer
    known_metrics = LINK_METRICS
    default_metrics = ("auc", "ap", "mrr", "hits@10")

    @staticmethod
    def obstacle(facts: Facts) -> str | None:
        if facts.edges < 3:
            return "has under 3 edges, too few to hold any out"
        return None

    @cached_property
    def split(self) -> LinkSplit:
        split = parse_kind(LINK_SPLITS, self.config.split or {}, f"{self.where}.split")
        for metric in self.metrics:
            if metric == "accuracy" and "valid" not in split.parts:
                raise InputError(
                    f"{self.where}.metrics: accuracy takes its threshold from validation links. "
                    "Give the split a `valid` part, or leave the metric out."
                )
            if family(metric) == "hits@K" and cutoff(metric) > RIVALS:
                raise InputError(
                    f"{self.where}.metrics: a link is ranked among {RIVALS} non-edges, so {metric} "
                    f"is always 1. Choose a K of at most {RIVALS}."
                )
        return split

    def protocol(self, dataset: Dataset) -> str:
        return f"Link prediction; {self.split.describe()}"

    def evaluation(self, dataset: Dataset, seed: int) -> Job:
        subject, cost = f"{dataset.name}, seed {seed}", Cost.for_size(dataset.facts)
        settings, files = detach_files(self.split, f"{self.where}.split")
        split = Job(
            "split_links",
            "split_links",
            dataset.job.name,
            subject,
            {"split": settings, "seed": seed},
            dataset.graph,
            files,
            cost=cost,
        )
        inputs: dict[str, Artifact] = {"notes": split / "notes.json"}
        for part in self.split.parts:
            visible = split / f"{part}_network.npz"
            problem = Problem(f"{subject}, {part} view", dataset.facts, seed, visible)
            for kind in dict.fromkeys(LINK_METRICS[family(metric)] for metric in self.metrics):
                questions = Job(
                    "draw_pairs",
                    "draw_pairs",
                    kind,
                    f"{kind} pairs of {problem.subject}",
                    {"kind": kind, "part": part, "seed": seed},
                    {"visible": visible, "truth": split / "truth.npz"},
                    cost=cost,
                )
                inputs[f"{part}/{kind}"] = questions / "answers.npz"
                for method, recipe in self.recipes.items():
                    scoring = problem.score(recipe, questions / "pairs.npz")
                    inputs[f"{part}/{kind}/{method}"] = scoring / "scores.npz"
        settings = {"methods": [*self.recipes], "parts": self.split.parts, "metrics": self.metrics}
        return Job("evaluate", "evaluate_links", "links", f"links of {subject}", settings, inputs)
