"""A study's config, as the user writes it."""

import re
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator

from graphchorus.common.settings import Settings
from graphchorus.methods.base import Head
from graphchorus.workflow.devices import Device

Item = TypeVar("Item")

MOST_SEEDS = 1000
MOST_NAMED = 1000
"""Of datasets, and of experiments."""


def _plain_name(name: str) -> str:
    # Names become folders, and cells of a spreadsheet.
    if not re.fullmatch(r"\w([\w .+-]{0,78}[\w+])?", name):
        raise ValueError(
            f"{name!r} cannot be a name. Start with a letter or digit, and use up to 80 of those, "
            "spaces and _ . + -"
        )
    return name


def _distinct(items: tuple[Item, ...]) -> tuple[Item, ...]:
    if not items:
        raise ValueError("the list is empty. List at least one, or leave the key out.")
    return tuple(dict.fromkeys(items))


Name: TypeAlias = Annotated[str, AfterValidator(_plain_name)]
Several: TypeAlias = Annotated[
    tuple[Item, ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    AfterValidator(_distinct),
]
Effort: TypeAlias = Literal["quick", "standard", "thorough"]


class ExperimentConfig(Settings):
    """Some methods compared on one task. What is left out follows `effort`."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    task: Literal["links", "nodes", "edge_labels", "reconstruction"]
    """What to predict."""
    datasets: Several[str] | None = None
    """By default, every dataset that suits the task."""
    methods: Several[str] | None = None
    """Methods' or variants' names. An ensemble's members run without being listed."""
    split: dict[str, Any] | None = None
    """How data is held out: a `kind`, and that kind's keys."""
    metrics: Several[str] | None = None
    """What to measure. The first ranks the methods."""
    seeds: Several[Annotated[int, Field(ge=0)]] | None = None
    """How many seeds, counted from 0, or a list of them."""
    head: Head | None = None
    """How embedders score links here, unless they name their own `head`."""
    labels: Literal["ends", "column"] | None = None
    """For `edge_labels`: the union of the ends' labels, or by default any `edge_label` column."""

    @field_validator("seeds", mode="before")
    @classmethod
    def _count_from_zero(cls, seeds: object) -> object:
        if isinstance(seeds, list | tuple) and len(seeds) > MOST_SEEDS:
            raise ValueError(f"{len(seeds):,} seeds are more than the limit of {MOST_SEEDS:,}.")
        if seeds is None or isinstance(seeds, list | tuple):
            return seeds
        if type(seeds) is not int or not 0 < seeds <= MOST_SEEDS:
            raise ValueError(
                f"got {seeds!r}. Give a count from 1 to {MOST_SEEDS:,}, or a list of seeds."
            )
        return range(seeds)


class PredictConfig(Settings):
    """How many missing links to list. Changing these retrains nothing."""

    top: int = Field(100, gt=0)
    """Links in `predicted_links.csv`."""
    per_node: int = Field(3, gt=0)
    """Links for each node in `links_by_node.csv`."""


class StudyConfig(Settings):
    """The datasets, methods and experiments of one study."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: Name = "study"
    """Reports go to `reports/<name>/`. By default the config file's name."""
    device: Device = "auto"
    """Where neural methods train. `auto` takes a working GPU for the long jobs."""
    effort: Effort = "standard"
    """Picks the default methods and number of seeds."""
    datasets: dict[Name, dict[str, Any]] = Field(min_length=1)
    """Each is `{builtin: cora}`, or `{edges: links.csv}` with further keys."""
    methods: dict[Name, dict[str, Any]] = Field(default_factory=dict)
    """Variants, such as `{method: node2vec, q: 4}`. A method's own name changes its defaults."""
    experiments: dict[Name, ExperimentConfig] | None = Field(None, min_length=1)
    """By default `links`, and `nodes` where there are labels."""
    embeddings: bool = True
    """Whether each listed embedder is also fitted on the whole graph and exported."""
    predict: PredictConfig | None = Field(default_factory=PredictConfig)
    """What to predict by name; `false` skips the final refit."""
    candidates: int = Field(50, gt=0)
    """The most candidate links that a node proposes, for predictions and `precision@K`."""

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
