"""Which methods an experiment runs on one dataset, and which of them a chorus combines."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graphchorus.graph.stats import GraphStats
from graphchorus.methods.ensembles.tuned import TunedMember
from graphchorus.methods.registry import MethodSpec, Registry
from graphchorus.methods.variants import Variants
from graphchorus.tasks.base.config import Effort, ExperimentConfig
from graphchorus.tasks.base.effort import UNLIMITED, Budget, cost_of_a_fit

if TYPE_CHECKING:
    from graphchorus.tasks.base.task import AnyTask

_BY_CHANCE = ("random", "majority")


@dataclass(frozen=True)
class Selection:
    specs: dict[str, MethodSpec]
    left_out: dict[str, str]
    """For each method, the rest of a sentence that starts with its name and says why."""

    def without(self, methods: Mapping[str, str]) -> "Selection":
        kept = {name: spec for name, spec in self.specs.items() if name not in methods}
        return Selection(kept, self.left_out | dict(methods))


@dataclass(frozen=True)
class Selector:
    """What an experiment asks for, whatever the dataset."""

    config: ExperimentConfig
    effort: Effort
    variants: Variants
    task: "type[AnyTask]"
    where: str
    budget: Budget = UNLIMITED

    def resolve(self, methods: Iterable[str], members: Iterable[str] = ()) -> dict[str, MethodSpec]:
        registry = Registry(self.variants.settings, self.config.head, tuple(members))
        return {
            method: registry.spec(method, self.task.role, f"{self.where}.methods")
            for method in self.variants.spelt_out(methods)
        }

    def selection(self, stats: GraphStats) -> Selection:
        """By default a chorus combines the effort's methods, and any others that are listed."""
        listed = self.resolve(self.config.methods or ())
        choruses = [name for name, spec in listed.items() if _has_chorus(spec)]
        wants_usual = not listed or any(map(self._picks_no_members, choruses))
        usual = self._usual(stats) if wants_usual else Selection({}, {})
        solo = Selection(listed, {}).without(_obstacles(listed, stats, spare=choruses))
        pool = usual.specs | solo.specs
        members = [
            name
            for name, spec in pool.items()
            if spec.name not in _BY_CHANCE and not _has_chorus(spec)
        ]
        specs = self.resolve(solo.specs if listed else usual.specs, members)
        unused = {name: why for name, why in usual.left_out.items() if name not in listed}
        return Selection(specs, unused | solo.left_out).without(_obstacles(specs, stats))

    def _usual(self, stats: GraphStats) -> Selection:
        specs: dict[str, MethodSpec] = {}
        unbuilt: dict[str, str] = {}
        for name in self.task.default_methods(self.effort, stats):
            try:
                specs |= self.resolve([name])
            except TunedMember as error:
                unbuilt[name] = f"needs the vectors of {error.method}, which is tuned"
        solo = {name: spec for name, spec in specs.items() if not spec.is_chorus}
        objections = {
            name: why
            for name, spec in solo.items()
            if (why := self.task.objection(name, spec, self.effort, stats))
        }
        usual = Selection(specs, unbuilt).without(objections | _obstacles(solo, stats))
        kept = self.task.methods.essential
        over = [
            name
            for name, spec in solo.items()
            if name in usual.specs and not spec.method.control and name not in kept
            if cost_of_a_fit(spec, stats).seconds > self.budget.seconds
        ]
        return usual.without(dict.fromkeys(over, "does not fit into the study's `minutes`"))

    def _picks_no_members(self, chorus: str) -> bool:
        return getattr(Registry(self.variants.settings).method(chorus, ""), "members", None) is None


def _has_chorus(spec: MethodSpec) -> bool:
    return any(part.is_chorus for part in spec.walk())


def _obstacles(
    specs: Mapping[str, MethodSpec], stats: GraphStats, spare: Iterable[str] = ()
) -> dict[str, str]:
    return {
        name: why if part is spec.learner else f"stands on {part.name}, which {why}"
        for name, spec in specs.items()
        for part in (() if name in spare else spec.walk())
        if (why := part.method.obstacle(stats))
    }
