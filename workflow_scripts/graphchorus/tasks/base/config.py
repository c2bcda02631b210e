"""An experiment's settings, as the user writes them."""

import re
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator

from graphchorus.common.errors import suggest
from graphchorus.common.settings import Settings
from graphchorus.io.times import Horizon
from graphchorus.methods.heads.settings import Head
from graphchorus.tasks.base.discovery import task_modules

Item = TypeVar("Item")
MOST_SEEDS = 1000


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

    task: str
    """What to predict: one of [the tasks](protocol.md#tasks)."""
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
    horizon: Horizon | None = None
    """How far [a forecast](forecasts.md) looks: a duration like `30d`, or a share of rows (0.1)."""
    relations: Several[str] | None = None
    """On [a typed graph](knowledge-graphs.md), those to hold out and list. All stay evidence."""
    labels: Literal["ends", "column"] | None = None
    """For `edge_labels`: the union of the ends' labels, or by default any `edge_label` column."""

    @field_validator("task")
    @classmethod
    def _be_a_task(cls, task: str) -> str:
        if task not in task_modules():
            raise ValueError(f"unknown value {task!r}. {suggest(task, task_modules())}")
        return task

    @field_validator("seeds", mode="before")
    @classmethod
    def _count_from_zero(cls, seeds: object) -> object:
        if isinstance(seeds, list | tuple | range) and len(seeds) > MOST_SEEDS:
            raise ValueError(f"{len(seeds):,} seeds are more than the limit of {MOST_SEEDS:,}.")
        if seeds is None or isinstance(seeds, list | tuple | range):
            return seeds
        if type(seeds) is not int or not 0 < seeds <= MOST_SEEDS:
            raise ValueError(
                f"got {seeds!r}. Give a count from 1 to {MOST_SEEDS:,}, or a list of seeds."
            )
        return range(seeds)


class PredictConfig(Settings):
    """Which missing links to list. Changing their number retrains nothing."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    top: int = Field(100, gt=0)
    """Links in `predicted_links.csv`."""
    per_node: int = Field(3, gt=0)
    """Links for each node in `links_by_node.csv`."""
    repeats: bool = False
    """Whether known links may be listed too, such as what a customer has bought before."""
    relations: Several[str] | None = None
    """The `relations` of every experiment of links."""
