"""What an experiment of links makes of a dataset's times: a forecast, or nothing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from graphchorus.common.errors import InputError
from graphchorus.methods.costs import Cost
from graphchorus.methods.ensembles.triple_chorus import TripleChorus
from graphchorus.methods.ranker.ranker import Ranker
from graphchorus.methods.registry import MethodSpec
from graphchorus.methods.scorers.next_event import NextEvent
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.views import View
from graphchorus.tasks.base.config import ExperimentConfig
from graphchorus.tasks.links.forecast import BACKTESTS, PrepareForecast
from graphchorus.tasks.links.in_time import ON

NO_FEATURES = (
    "The forecast leaves out the nodes' features, which have no dates and may describe the "
    "present. Name in `features` those that were true all along."
)


@dataclass(frozen=True)
class Timing:
    dataset: Dataset
    """As methods see it. Its statistics say `timed` only in a forecast."""
    about: Mapping[str, Any] = field(default_factory=dict)
    rolls: bool = False
    """Whether each seed is a cut."""
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, dataset: Dataset, config: ExperimentConfig, wanted: bool, where: str) -> Self:
        stats, split = dataset.stats, config.split or {}
        static = replace(dataset, stats=replace(stats, timed=False)) if stats.timed else dataset
        if not (stats.timed and wanted and split.get("kind", "time") == "time"):
            if config.horizon is not None:
                lack = "is not split by time" if stats.timed else "has no times. Set `time`"
                raise InputError(f"{where}.horizon: the dataset {dataset.name!r} {lack}.")
            return cls(static)
        named = bool(dataset.receipt.get("keys", {}).get("features"))
        step = PrepareForecast(
            name="forecast",
            subject=dataset.name,
            graph=dataset.structure,
            horizon=config.horizon,
            features=named,
            cost=Cost.for_size(stats),
        )
        about, rolls = dataset.runner.value(step.about), split.keys() <= {"kind"}
        if (why := about["obstacle"]) and (rolls or "kind" not in split):
            if config.horizon is not None or split.get("kind"):
                raise InputError(
                    f"{where}: {dataset.name!r} cannot be forecast, since {why}. "
                    "`time: false` lists missing links instead."
                )
            doubt = (
                f"This is no forecast, since {why}. Links are hidden at random, and the lists are "
                "of missing links. `time: false` asks for that."
            )
            return cls(static, doubts=[doubt])
        seen = stats if named else replace(stats, features=0, feature_entries=0)
        doubts = about["doubts"] + [NO_FEATURES] * (seen != stats)
        return cls(replace(dataset, stats=seen, structure=step.structure), about, rolls, doubts)

    @property
    def forecasts(self) -> bool:
        return bool(self.about)

    @property
    def cuts(self) -> int:
        """Those that have a horizon before them to validate on."""
        return int(self.about["stretches"]) - 1

    @property
    def notes(self) -> list[str]:
        return list(self.about.get("notes", ()))

    def seeds(self, asked: Iterable[int], where: str) -> tuple[int, ...]:
        if not (seeds := tuple(seed for seed in asked if not self.rolls or seed < self.cuts)):
            raise InputError(
                f"{where}.seeds: in a forecast they number the cuts from the latest, and "
                f"{self.dataset.name!r} has those from 0 to {self.cuts - 1}."
            )
        return seeds

    def choosing_cut(self, asked: Iterable[int]) -> int:
        """The latest whose validation rows are the test rows of no seed and of no backtest."""
        return min(max([BACKTESTS - 1, *(s for s in asked if s < self.cuts)]), self.cuts - 1)

    def start(self, seed: int) -> str:
        """The time of a seed's cut, where each is one."""
        return str(self.about["starts"][seed]) if self.rolls else ""

    def protocol(self, asked: Sequence[int]) -> str:
        """What follows the split's description."""
        if not self.rolls:
            return ""
        few = f"; the times allow only {self.cuts}" * (max(asked) >= self.cuts)
        return f", looking ahead by {self.about['horizon']} (seed 0: {self.about['dates'][0]}{few})"


def parts_in_time(final: View, spec: MethodSpec) -> list[dict[str, Any]]:
    """For a model: the fit that scores pairs with a time, and how to make it on earlier events."""
    if final.stats.timed and isinstance(spec.method, Ranker | TripleChorus):
        hard = getattr(spec.method, "negatives", None) == "hard"
        spec = MethodSpec(NextEvent(negatives="historical" if hard else "random"), {})

    def unfitted(own: MethodSpec) -> dict[str, Any]:
        inputs = {**own.inputs, **({ON: own.on} if own.on else {})}
        parts = {name: unfitted(part) for name, part in inputs.items()}
        return {"method": own.method, "seed": final.seed, "arrays": None, "inputs": parts}

    return [final.parts_of(spec), unfitted(spec)]
