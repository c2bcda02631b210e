"""A task: what to hold out, how to measure it, which methods to try and what to deliver."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, cast

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError, Limit, suggest
from graphchorus.common.settings import Settings
from graphchorus.common.user_code import reference_to
from graphchorus.evaluation.names import family
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Embedder, Method
from graphchorus.methods.costs import Cost
from graphchorus.methods.discovery import class_in
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.registry import MethodSpec
from graphchorus.methods.variants import Variants
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.fitting import MethodStep
from graphchorus.steps.step import Artifact, Chosen, Step, with_ancestors
from graphchorus.tasks.base.choice import ChooseMethod
from graphchorus.tasks.base.config import Effort, ExperimentConfig, PredictConfig
from graphchorus.tasks.base.discovery import task_modules
from graphchorus.tasks.base.effort import (
    LEVELS,
    UNLIMITED,
    Budget,
    DefaultMethods,
    cost_of_a_fit,
    excess,
)
from graphchorus.tasks.base.evaluation import Evaluation
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.base.selection import Selection, Selector

Split = TypeVar("Split", bound=Settings)
MOST_STEPS = 250_000
SOME_TASKS_KEYS = {"head", "labels", "horizon", "relations"}


def limit_on_steps() -> Limit:
    """One for all of a study's experiments. They count towards it before any job is planned."""
    return Limit(
        MOST_STEPS,
        "steps (methods and their members × seeds × datasets)",
        "Use fewer of those, or divide it into several studies.",
    )


class Task(ABC, Generic[Split]):
    """The class is a task. An instance is an experiment: that task, as one study configures it."""

    role: ClassVar[type[Method]]
    splits: ClassVar[Mapping[str, type[Any]]]
    """By the `kind` that a config gives them."""
    own_keys: ClassVar[tuple[str, ...]] = ()
    """Which of the keys that only some tasks have it takes."""
    known_metrics: ClassVar[Collection[str]]
    default_metrics: ClassVar[tuple[str, ...]]
    methods: ClassVar[DefaultMethods]
    model: ClassVar[type[Model]] = Model
    by_default: ClassVar[bool] = False
    """Whether a study without `experiments` has it."""
    label_kind: ClassVar[str | None] = None
    """How the labels of a dataset are read in a study that names this task."""
    on_seen_edges: ClassVar[bool] = False

    def __init__(
        self,
        name: str,
        config: ExperimentConfig,
        effort: Effort,
        variants: Variants,
        datasets: Mapping[str, Dataset],
        limit: Limit,
        budget: Budget = UNLIMITED,
    ) -> None:
        self.name, self.config, self.where = name, config, f"experiments.{name}"
        self.variants = variants
        self.selector = Selector(config, effort, variants, type(self), self.where, budget)
        self.seeds = config.seeds or tuple(range(min(LEVELS[effort].seeds, budget.seeds)))
        self.datasets: list[Dataset] = []
        self.skipped: list[str] = []
        """Why each other dataset was left out."""
        for wanted in config.datasets or datasets:
            self._admit(wanted, datasets)
        self.metrics = config.metrics or self.usual_metrics()
        self.evaluation = cache(self.plan_evaluation)
        self._validate()
        self._selections: dict[str, Selection] = {}
        self._select(limit)

    @classmethod
    def for_fitting(
        cls, config: ExperimentConfig, effort: Effort, variants: Variants, dataset: Dataset
    ) -> Self:
        """An experiment that is asked only for its final fit, so it need hold nothing out."""
        experiment = cls(config.task, config, effort, variants, {}, limit := limit_on_steps())
        if why := experiment.obstacle_to_fitting(dataset.stats):
            raise InputError(f"The graph {why}.")
        experiment.datasets = [dataset]
        experiment.metrics = experiment.usual_metrics()
        experiment._select(limit)
        return experiment

    def obstacle_to_fitting(self, stats: GraphStats) -> str | None:
        return self.obstacle(stats)

    @abstractmethod
    def obstacle(self, stats: GraphStats) -> str | None:
        """Why the task cannot be done on such a dataset, if it cannot."""

    @abstractmethod
    def protocol(self, dataset: Dataset) -> str:
        """The task and the split, in words."""

    @abstractmethod
    def plan_evaluation(self, dataset: Dataset, seed: int) -> Evaluation:
        """The step that measures every method on one split."""

    @classmethod
    def suits(cls, stats: GraphStats) -> bool:
        """Whether a study without `experiments` tries it on such a dataset."""
        return True

    @classmethod
    def default_methods(cls, effort: Effort, stats: GraphStats) -> list[str]:
        """Before any is left out."""
        return cls.methods.at(effort)

    @classmethod
    def objection(
        cls, name: str, spec: MethodSpec, effort: Effort, stats: GraphStats
    ) -> str | None:
        """Why a default method that could run is not worth running on such a graph."""
        if spec.method.control or name in cls.methods.essential:
            return None
        return excess(cost_of_a_fit(spec, stats), effort)

    def training_stats(self, dataset: Dataset) -> GraphStats:
        """Those by which its default methods are picked."""
        return dataset.stats

    def seeds_on(self, dataset: Dataset) -> tuple[int, ...]:
        """Those that are measured there."""
        return self.seeds

    def choosing_seeds(self, dataset: Dataset) -> tuple[int, ...]:
        """Those whose validation scores order the methods: none may be another's test score."""
        return self.seeds_on(dataset)

    def doubts(self, dataset: Dataset) -> list[str]:
        """Where it does not treat the dataset as its owner may expect. `fit` warns of these."""
        return []

    def class_names(self, dataset: Dataset) -> str:
        """The attribute of the graph that names the classes, if the task has any."""
        return ""

    def predictions(self, dataset: Dataset, config: PredictConfig) -> list[Prediction]:
        """The steps that refit the chosen method and write its answers by name."""
        return []

    def saving(self, dataset: Dataset) -> SaveModel:
        """The step that makes the model. By default that is the chosen method's embedding."""
        whole = dataset.whole(self.seeds[0])
        return self.plan_model(dataset, lambda spec: [whole.parts_of(spec.learner)])

    def plan_model(
        self,
        dataset: Dataset,
        fits: Callable[[MethodSpec], list[dict[str, Any]]],
        answers: Artifact[Arrays] | None = None,
        whole: Artifact[Graph] | None = None,
        further: Mapping[str, Artifact[Arrays]] | None = None,
    ) -> SaveModel:
        specs = self.contenders(dataset)
        return SaveModel(
            name=dataset.step.name,
            subject=f"{self.name} of {dataset.name}",
            task=self.config.task,
            model_class=reference_to(self.model),
            named=dataset.graph,
            about=dataset.step.about,
            whole=whole,
            fits=Chosen(self.choice(dataset).choice, {m: fits(spec) for m, spec in specs.items()}),
            members={name: spec.names * spec.is_chorus for name, spec in specs.items()},
            answers=({"": answers} if answers else {}) | dict(further or {}),
            cost=cost_of_tables(dataset),
        )

    def choice(self, dataset: Dataset) -> ChooseMethod:
        """A task that measures no merit can have only one method in the running."""
        members = self.in_the_running(dataset, validated=False)
        return ChooseMethod(name="only", subject=dataset.name, members=members, criterion="")

    def cannot_choose(self, dataset: Dataset, why: str) -> "CannotChoose":
        return CannotChoose(
            f"The experiment {self.name} predicts nothing for {dataset.name!r}: {why}."
        )

    def contenders(self, dataset: Dataset) -> dict[str, MethodSpec]:
        """Not a chorus's members, which it has weighed; a control only if all are."""
        listed = self.specs(dataset)
        weighed = [m for spec in listed.values() if spec.is_chorus for m in spec.members.values()]
        return {
            name: spec
            for name, spec in listed.items()
            if not spec.method.control and spec not in weighed
        } or listed

    def in_the_running(self, dataset: Dataset, validated: bool) -> dict[str, int]:
        """The contenders, each with the number of members that it weighs."""
        if len(specs := self.contenders(dataset)) > 1 and not validated:
            why = "its split has no validation part on which to choose a method"
            raise self.cannot_choose(dataset, why)
        return {name: len(spec.members) * spec.is_chorus for name, spec in specs.items()}

    def usual_metrics(self) -> tuple[str, ...]:
        return self.default_metrics

    def metrics_on(self, dataset: Dataset) -> tuple[str, ...]:
        return self.metrics

    def specs(self, dataset: Dataset) -> dict[str, MethodSpec]:
        return self._selections[dataset.name].specs

    def left_out(self, dataset: Dataset) -> dict[str, str]:
        """The rest of a sentence for each method that does not run, after its name."""
        return self._selections[dataset.name].left_out

    def leave_out(self, dataset: Dataset, reasons: Mapping[str, str]) -> None:
        self._selections[dataset.name] = self._selections[dataset.name].without(reasons)
        if not self.specs(dataset):
            self.datasets.remove(dataset)
            self.skipped += [
                f"In the experiment {self.name} on {dataset.name!r}, {method} {why}."
                for method, why in reasons.items()
            ]

    def measured(self, dataset: Dataset) -> dict[str, MethodSpec]:
        """The listed methods, then the other members that the verdict sets an ensemble against."""
        specs = dict(self.specs(dataset))
        for owner, ensemble in self.specs(dataset).items():
            for name, member in () if ensemble.is_tuned else ensemble.members.items():
                plays = member.method.plays(self.role) and not isinstance(member.method, Embedder)
                if plays and member not in specs.values():
                    specs[f"{name} in {owner}" if name in specs else name] = member
        return specs

    def members(self, dataset: Dataset) -> dict[str, list[str]]:
        """Each listed ensemble's members, under the names that they are measured by, if any."""
        measured = self.measured(dataset).items()
        return {
            owner: [
                next((name for name, own in measured if member in (own, own.method)), alias)
                for alias, member in ensemble.members.items()
            ]
            for owner, ensemble in self.specs(dataset).items()
            if ensemble.members
        }

    def steps_of(self, dataset: Dataset, seed: int) -> dict[str, list[Step]]:
        """For each measured method, its own and its members' steps behind one evaluation."""
        evaluation = self.evaluation(dataset, seed)
        return {
            method: [
                step
                for step in with_ancestors(a.step for a in evaluation.scores_of(method)).values()
                if isinstance(step, MethodStep) and not isinstance(step.method, Candidates)
            ]
            for method in self.measured(dataset)
        }

    def parse_split(self, default_kind: str) -> Split:
        values = {"kind": default_kind} | (self.config.split or {})
        if (kind := str(values["kind"])) not in self.splits:
            raise InputError(
                f"{self.where}.split.kind: unknown value {kind!r}. {suggest(kind, self.splits)}"
            )
        return cast(Split, self.splits[kind].parse(values, f"{self.where}.split"))

    def _select(self, limit: Limit) -> None:
        for dataset in self.datasets:
            self._selections[dataset.name] = self.selector.selection(self.training_stats(dataset))
            steps = sum(1 for spec in self.specs(dataset).values() for _ in spec.walk())
            limit.add(steps * len(self.seeds), self.where)
        self._refuse_what_cannot_run()

    def _refuse_what_cannot_run(self) -> None:
        """A listed method may be left out on some datasets, but not on all, nor all on one."""
        listed = self.variants.spelt_out(self.config.methods or ())
        for dataset in self.datasets:
            for method, why in self.left_out(dataset).items():
                nowhere = all(method not in self.specs(each) for each in self.datasets)
                if method in listed and (nowhere or not self.specs(dataset)):
                    raise InputError(f"{self.where}.methods: on {dataset.name!r}, {method} {why}.")

    def _validate(self) -> None:
        """Refuse a wrong setting, even if the experiment suits no dataset and will not run."""
        for key in SOME_TASKS_KEYS & self.config.model_fields_set - set(self.own_keys):
            raise InputError(f"{self.where}.{key}: a {self.config.task} task has none. Remove it.")
        for metric in self.metrics:
            if family(metric) not in self.known_metrics or metric.endswith("@K"):
                known = [name.replace("@K", "@10") for name in self.known_metrics]
                raise InputError(
                    f"{self.where}.metrics: unknown metric {metric!r}. {suggest(metric, known)}"
                )
        self.selector.resolve(self.config.methods or ())
        self.parse_split(next(iter(self.splits)))

    def _admit(self, name: str, datasets: Mapping[str, Dataset]) -> None:
        if name not in datasets:
            raise InputError(
                f"{self.where}.datasets: unknown dataset {name!r}. {suggest(name, datasets)}"
            )
        if not (obstacle := self.obstacle(datasets[name].stats)):
            self.datasets.append(datasets[name])
        elif self.config.datasets:
            raise InputError(f"{self.where}: the dataset {name!r} {obstacle}.")
        else:
            self.skipped.append(f"The experiment {self.name} skips {name!r}, which {obstacle}.")


AnyTask: TypeAlias = Task[Any]


class CannotChoose(InputError):
    """A study goes on without that experiment's predictions."""


def task_class(name: str) -> type[AnyTask]:
    return class_in(task_modules()[name], Task)


def cost_of_tables(dataset: Dataset) -> Cost:
    stats = dataset.stats
    count = dataset.whole(0).proposer.count(stats)
    if is_large(stats):
        # Its tables are written in parts.
        return Cost.for_pairs(stats, count).plus(500, stats.nodes / 200_000)
    return Cost.for_pairs(stats, 5 * count).plus(stats.nodes / 500, stats.nodes / 10_000)
