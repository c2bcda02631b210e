"""What a reduced run lacks of its paper's full study, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from graphchorus.tasks.base.config import ExperimentConfig
from graphchorus.workflow.config import StudyConfig


def reductions(full: StudyConfig, run: StudyConfig) -> list[str]:
    """One sentence for each difference, with the experiments or variants that it concerns."""
    concerned: dict[str, list[str]] = {}
    for name, difference in _differences(full, run):
        concerned.setdefault(difference, []).append(f"`{name}`")
    return [f"{', '.join(names)}: {difference}." for difference, names in concerned.items()]


def _differences(full: StudyConfig, run: StudyConfig) -> Iterator[tuple[str, str]]:
    ran = run.experiments or {}
    for name, whole in (full.experiments or {}).items():
        if name not in ran:
            yield name, "not run"
            continue
        wanted, done = _contents(whole, full), _contents(ran[name], run)
        if lacking := [item for item in wanted if item not in done]:
            yield name, f"without {', '.join(lacking)}"
        if further := [item for item in done if item not in wanted]:
            yield name, f"also with {', '.join(further)}"
        if (seeds := len(ran[name].seeds or ())) != len(whole.seeds or ()):
            yield name, f"{seeds} of {len(whole.seeds or ())} seeds"
        yield from _changes(name, whole.split or {}, ran[name].split or {})
    # A variant that the run lacks is among what its experiments are without.
    lacking = [k for k, own in full.methods.items() if "method" in own and k not in run.methods]
    for name in (name for name in full.methods | run.methods if name not in lacking):
        yield from _changes(name, full.methods.get(name, {}), run.methods.get(name, {}))


def _contents(experiment: ExperimentConfig, study: StudyConfig) -> list[str]:
    datasets = experiment.datasets or study.datasets
    return [*datasets, *(experiment.methods or ()), *(experiment.metrics or ())]


def _changes(
    name: str, full: Mapping[str, Any], run: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    for key in {**full, **run}:
        if (used := run.get(key, "the default")) != (wanted := full.get(key, "the default")):
            yield name, f"`{key}` is {used}, not {wanted}"
