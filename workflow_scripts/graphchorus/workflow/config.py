"""A study's config, as the user writes it."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator

from graphchorus.common.errors import InputError, suggest
from graphchorus.common.settings import Settings
from graphchorus.methods.variants import with_names
from graphchorus.steps.shards import MOST_SHARDS
from graphchorus.tasks.base.config import Effort, ExperimentConfig, Name, PredictConfig, Several
from graphchorus.workflow.devices import Device

MOST_NAMED = 1000
"""Of datasets, and of experiments."""


class StudyConfig(Settings):
    """The datasets, methods and experiments of one study."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: Name = "study"
    """Reports go to `reports/<name>/`. By default the config file's name."""
    device: Device = "auto"
    """Where neural methods train. `auto` takes a working GPU for the long jobs."""
    effort: Effort = "standard"
    """Picks the default methods and number of seeds."""
    minutes: float | None = Field(None, gt=0, allow_inf_nan=False)
    """[A budget](config.md#a-budget) of CPU minutes. With it, `effort` is by default `thorough`."""
    datasets: dict[Name, dict[str, Any]] = Field(min_length=1)
    """Each is `{builtin: cora}`, or `{edges: links.csv}` with further keys."""
    methods: dict[Name, dict[str, Any]] = Field(default_factory=dict)
    """Variants, such as `{method: node2vec, q: 4}`. A method's own name changes its defaults."""
    experiments: dict[Name, ExperimentConfig] | None = Field(None, min_length=1)
    """By default `links`, and the task of nodes that the labels call for."""
    only: Several[Name] | None = None
    """Run just these experiments, these datasets, or both: `--config only=[links,cora]`."""
    embeddings: bool = True
    """Whether each listed embedder is also fitted on the whole graph and exported."""
    predict: PredictConfig | None = Field(default_factory=PredictConfig)
    """What to predict by name; `false` skips the final refit."""
    candidates: int = Field(50, gt=0)
    """The most candidate links that a node proposes, for predictions and `precision@K`."""
    shards: Annotated[int, Field(gt=0, le=MOST_SHARDS)] | Literal["auto"] = 1
    """How many jobs [a long step is cut into](cluster.md#shards). On a cluster it is `auto`."""

    @classmethod
    def with_methods_named(
        cls, values: Mapping[str, Any]
    ) -> tuple[Self, dict[str, dict[str, Any]]]:
        """The config, and the variants that its experiments give in place of a name."""
        named: dict[str, dict[str, Any]] = {}

        def by_name(name: str, own: object) -> object:
            if not isinstance(own, dict) or "methods" not in own:
                return own
            return own | {
                "methods": with_names(own["methods"], named, f"experiments.{name}.methods")
            }

        if isinstance(experiments := values.get("experiments"), dict):
            values = {**values, "experiments": {k: by_name(k, e) for k, e in experiments.items()}}
        config = cls.parse({"effort": "thorough", **values} if values.get("minutes") else values)
        for name in named.keys() & config.methods.keys():
            raise InputError(f"methods.{name}: an experiment lists another method of that name.")
        return config.narrowed(), named

    def narrowed(self) -> Self:
        """Without the experiments and datasets that `only` leaves out."""
        if not self.only:
            return self
        known = [*self.datasets, *(self.experiments or ())]
        for name in (name for name in self.only if name not in known):
            raise InputError(f"only: {name!r} is no experiment or dataset. {suggest(name, known)}")

        def chosen(names: Collection[str]) -> list[str]:
            return [name for name in names if name in (self.only or ())] or [*names]

        left_out = self.datasets.keys() - chosen(self.datasets)
        experiments = {}
        for name, each in (self.experiments or {}).items():
            own = tuple(dataset for dataset in each.datasets or () if dataset not in left_out)
            if name in chosen(self.experiments or ()) and (own or not each.datasets):
                experiments[name] = each.model_copy(update={"datasets": own or None})
        if self.experiments and not experiments:
            raise InputError(f"only: no experiment of {', '.join(self.only)} has such a dataset.")
        datasets = {name: own for name, own in self.datasets.items() if name not in left_out}
        return self.model_copy(update={"datasets": datasets, "experiments": experiments or None})

    @field_validator("datasets", "experiments", mode="before")
    @classmethod
    def _refuse_too_many(cls, named: object) -> object:
        if isinstance(named, dict) and len(named) > MOST_NAMED:
            raise ValueError(f"{len(named):,} are more than the limit of {MOST_NAMED:,}.")
        return named

    @field_validator("predict", mode="before")
    @classmethod
    def _take_a_switch(cls, predict: object) -> object:
        return ({} if predict else None) if isinstance(predict, bool) else predict
