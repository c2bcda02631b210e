"""Planning the answers: choose a method on validation data, refit it, and predict by name."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graphchorus.methods.costs import Cost
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Job
from graphchorus.study.holdouts import LabelHoldout, LinkHoldout
from graphchorus.tasks.base import AnyTask
from graphchorus.tasks.links.splits import RandomLinks
from graphchorus.tasks.links.task import Links
from graphchorus.tasks.nodes.folds import FOLDS, FoldOfNodes
from graphchorus.tasks.nodes.task import Nodes
from graphchorus.workflow.config import PredictConfig

BACKTESTS = 3
"""The random tenths that are hidden in turn to measure how far a list can be trusted."""
ONE_BACKTEST_FROM = 200_000
"""With this many edges, one backtest hides enough links."""
CHOOSING_SEEDS = 5
TABLES = {
    "predict_links": ("predicted_links", "links_by_node"),
    "score_listed_pairs": ("scored_pairs",),
    "predict_labels": ("predicted_labels", "disputed_labels"),
}
"""What each rule writes, as CSV and as Parquet."""


@dataclass
class Predictions:
    """Each dataset's, by the first `links` and the first `nodes` experiment that it is in."""

    config: PredictConfig
    lost: Container[str]
    """The keys of the jobs to go without."""
    files: dict[str, Artifact] = field(default_factory=dict)
    notes: dict[str, Artifact] = field(default_factory=dict)
    """What the summary says of each."""
    by_comparison: dict[str, str] = field(default_factory=dict)
    """For each `experiment/dataset` that predicts, which of the notes name its method."""
    skipped: list[str] = field(default_factory=list)

    def add(self, dataset: Dataset, experiments: Sequence[AnyTask]) -> None:
        first = {e.config.task: e for e in reversed(experiments) if dataset in e.datasets}
        links, nodes = first.get("links"), first.get("nodes")
        if isinstance(links, Links) and self._can_choose(links, dataset):
            self._add_links(links, dataset)
            self.by_comparison[f"{links.name}/{dataset.name}"] = f"{dataset.name}/predict_links"
        if isinstance(nodes, Nodes) and self._can_choose(nodes, dataset):
            self._add_labels(nodes, dataset)
            self.by_comparison[f"{nodes.name}/{dataset.name}"] = f"{dataset.name}/predict_labels"

    def _can_choose(self, experiment: Links | Nodes, dataset: Dataset) -> bool:
        if len(_contenders(experiment, dataset)) == 1 or "valid" in experiment.split(dataset).parts:
            return True
        self.skipped.append(
            f"The experiment {experiment.name} predicts nothing for {dataset.name!r}: its split "
            "has no validation part on which to choose a method."
        )
        return False

    def _add_links(self, experiment: Links, dataset: Dataset) -> None:
        specs = _link_contenders(experiment, dataset)
        evidence = {}
        for seed in experiment.seeds[:CHOOSING_SEEDS] if len(specs) > 1 else ():
            holdout = experiment.holdout(dataset, seed)
            pairs, evidence[f"answers/{seed}"] = holdout.eval_pairs("candidates", "valid")
            for name, spec in specs.items():
                evidence[f"scores/{seed}/{name}"] = holdout.problem("valid").scores(spec, pairs)
        choice = _choice("links", dataset, specs, evidence)

        whole = experiment.holdout(dataset, experiment.seeds[0]).whole
        inputs = {"whole": whole.graph, "candidates": whole.candidates()}
        count = BACKTESTS if dataset.stats.edges < ONE_BACKTEST_FROM else 1
        backtests = [LinkHoldout(dataset, RandomLinks(), seed) for seed in range(count)]
        eval_pairs = [backtest.eval_pairs("candidates", "test") for backtest in backtests]
        inputs |= {f"answers/{k}": answers for k, (_, answers) in enumerate(eval_pairs)}

        def scores(spec: MethodSpec) -> dict[str, Artifact]:
            return {"scores": whole.scores(spec, inputs["candidates"])} | {
                f"scores/{k}": backtests[k].problem("test").scores(spec, pairs)
                for k, (pairs, _) in enumerate(eval_pairs)
            }

        members = {name: spec.names for name, spec in specs.items() if spec.is_chorus}
        settings = self.config.model_dump() | {"members": members}
        if wanted := dataset.listed("only_nodes"):
            inputs["only_nodes"] = wanted
        self._add("predict_links", dataset, choice, specs, scores, inputs, settings)
        if listed := dataset.listed("pairs"):
            self._add(
                "score_listed_pairs",
                dataset,
                choice,
                specs,
                lambda spec: {"scores": whole.scores(spec, listed)},
                {"whole": whole.graph, "pairs": listed},
                {},
            )

    def _add_labels(self, experiment: Nodes, dataset: Dataset) -> None:
        specs, seed = _contenders(experiment, dataset), experiment.seeds[0]
        evidence = {
            f"metrics/{each}": experiment.evaluation(dataset, each) / "metrics.json"
            for each in (experiment.seeds if len(specs) > 1 else ())
        }
        choice = _choice("labels", dataset, specs, evidence, metric=experiment.metrics[0])
        folds = [LabelHoldout(dataset, FoldOfNodes(fold=k), seed) for k in range(FOLDS)]
        self._add(
            "predict_labels",
            dataset,
            choice,
            specs,
            lambda spec: {f"scores/{k}": f.problem.result(spec) for k, f in enumerate(folds)},
            {f"truth/{k}": fold.job / "truth.npz" for k, fold in enumerate(folds)},
            {"uses_features": {name: "features" in r.uses for name, r in specs.items()}},
        )

    def _add(
        self,
        rule: str,
        dataset: Dataset,
        choice: Job,
        specs: Mapping[str, MethodSpec],
        refit: Callable[[MethodSpec], dict[str, Artifact]],
        inputs: Mapping[str, Artifact],
        settings: Mapping[str, Any],
    ) -> None:
        job = Job(
            rule,
            rule,
            dataset.job.name,
            dataset.name,
            settings,
            {**dataset.graph, "choice": choice / "choice.json", **inputs},
            alternatives={name: refit(spec) for name, spec in specs.items()},
            cost=_cost_of_tables(dataset),
        )
        if job.key in self.lost:
            return
        self.notes[f"{dataset.name}/{rule}"] = job / "notes.json"
        for file in table_files(rule):
            self.files[f"{dataset.name}/{file}"] = job / file


def _cost_of_tables(dataset: Dataset) -> Cost:
    linear = Cost.for_pairs(dataset.stats, 5 * dataset.whole(0).proposer.count(dataset.stats))
    return Cost(
        linear.mem_mb + dataset.stats.nodes / 500, linear.seconds + dataset.stats.nodes / 10_000
    )


def table_files(rule: str) -> list[str]:
    return [f"{table}.{suffix}" for table in TABLES[rule] for suffix in ("csv", "parquet")]


def _contenders(experiment: AnyTask, dataset: Dataset) -> dict[str, MethodSpec]:
    """Not a chorus's members, which it has weighed; a control only where nothing else is listed."""
    listed = experiment.specs(dataset)
    weighed = [m for spec in listed.values() if spec.is_chorus for m in spec.members.values()]
    return {
        name: spec for name, spec in listed.items() if not spec.step.control and spec not in weighed
    } or listed


def _link_contenders(experiment: Links, dataset: Dataset) -> dict[str, MethodSpec]:
    """A tuned method's trials compete one by one, so that only the best is refitted."""
    can_choose = "valid" in experiment.split(dataset).parts
    contenders: dict[str, MethodSpec] = {}
    for name, spec in _contenders(experiment, dataset).items():
        if spec.is_tuned and can_choose:
            contenders |= {f"{name} as {trial}": each for trial, each in spec.members.items()}
        else:
            contenders[name] = spec
    return {name: spec.for_lists() for name, spec in contenders.items()}


def _choice(
    what: str,
    dataset: Dataset,
    specs: Mapping[str, MethodSpec],
    evidence: Mapping[str, Artifact],
    **settings: str,
) -> Job:
    members = {name: len(spec.members) * spec.is_chorus for name, spec in specs.items()}
    subject, methods = f"{what} of {dataset.name}", {"methods": list(specs), "members": members}
    return Job(
        "choose_method",
        "choose_method",
        what,
        subject,
        methods | settings,
        evidence,
        cost=_cost_of_tables(dataset),
    )
