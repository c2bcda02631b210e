"""What the page says of how its study was made."""

import platform
import re
from collections.abc import Iterator, Sequence
from importlib import metadata
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from graphchorus.steps.datasets import Dataset
from graphchorus.steps.keys import conda_pins
from graphchorus.tasks.base.task import AnyTask
from graphchorus.workflow.config import StudyConfig

LIBRARIES = (
    *("graphchorus", "snakemake", "numpy", "scipy", "numba", "scikit-learn", "lightgbm"),
    *("torch", "torch-geometric", "gensim", "pandas", "matplotlib"),
)
STATISTICS = (
    "DeLong et al. (1988); Fafchamps and Gubert (2007); Nadeau and Bengio (2003); Holm (1979)"
)


def provenance(
    config: StudyConfig, experiments: Sequence[AnyTask], datasets: Sequence[Dataset]
) -> dict[str, Any]:
    # The device changes no key, so it must not change the page's.
    given = config.model_dump(mode="json", exclude_unset=True, exclude={"device"})
    credits = {
        d.name: f"{d.builtin.credit}. Licence: {d.builtin.licence}" for d in datasets if d.builtin
    }
    return {
        "config": yaml.safe_dump(
            given, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
        "versions": _versions(),
        "checksums": [entry for dataset in datasets for entry in _checksums(dataset)],
        "credits": [*credits.items(), *sorted(_papers(experiments)), ("the tests", STATISTICS)],
    }


def _versions() -> list[str]:
    """Those that the jobs run with."""
    pins = conda_pins()
    names = LIBRARIES[:2] if pins else LIBRARIES
    found = (own for name in names for own in islice(metadata.distributions(name=name), 1))
    python = pins or [f"Python {platform.python_version()}"]
    return [*python, *(f"{own.name} {own.version}" for own in found)]


def _checksums(dataset: Dataset) -> Iterator[tuple[str, str]]:
    for file in dataset.builtin.files if dataset.builtin else dataset.step.files.values():
        yield f"{dataset.name}: {Path(file.path).name}", file.sha256


def _papers(experiments: Sequence[AnyTask]) -> set[tuple[str, str]]:
    """Each step that ran, with the start of its docstring if that names a paper."""
    steps = {
        type(part.method)
        for experiment in experiments
        for dataset in experiment.datasets
        for spec in experiment.specs(dataset).values()
        for part in spec.walk()
    }
    cited = ((step.name(), re.match(r".*?\d{4}\)", step.__doc__ or "")) for step in steps)
    return {(name, paper[0]) for name, paper in cited if paper}
