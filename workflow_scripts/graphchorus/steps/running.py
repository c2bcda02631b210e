"""The one way in which a step runs, and the runner that calls it in this process."""

import resource
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from graphchorus.common.errors import InputError
from graphchorus.common.files import file_digest
from graphchorus.common.progress_bar import progress_bar
from graphchorus.common.threads import single_threaded
from graphchorus.steps.step import Artifact, Loaded, Step
from graphchorus.steps.stores import MemoryStore, Store


def run_step(step: Step, store: Store, device: str = "cpu") -> None:
    started, cpu_started = time.monotonic(), time.process_time()
    store.device = device
    outputs = step.run(store)
    for path, planned in step.files.values():
        if file_digest(Path(path)) != planned:
            raise InputError(f"{path} changed during the run. Start the run again.")

    def usage() -> dict[str, float]:
        shards = [own for shard in step.shards if (own := store.usage(shard.step.folder))]
        seconds = time.process_time() - cpu_started + sum(own["seconds"] for own in shards)
        return {
            "seconds": round(seconds, 3),
            "wall_seconds": round(time.monotonic() - started, 3),
            "peak_mb": max([peak_mb(), *(own["peak_mb"] for own in shards)]),
        }

    store.save(step, outputs, usage)


def peak_mb() -> int:
    """The most that this process has held."""
    if sys.platform == "darwin":
        return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
    # On Linux, `ru_maxrss` starts from the peak of the process that started this one.
    return round(int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10)


def winner_of(step: Step, store: Store) -> str | None:
    """Which of its alternatives it reads, if that is settled."""
    if not (chosen := step.alternatives):
        return None
    if len(chosen.options) == 1:
        return next(iter(chosen.options))
    return str(store.load(chosen.choice)["winner"]) if store.has(chosen.choice.step) else None


def parents_of(step: Step, store: Store) -> list[Step]:
    """The steps that it is by now sure to read."""
    winner = winner_of(step, store)
    refit = step.alternatives.options[winner] if step.alternatives and winner else ()
    return [artifact.step for artifact in (*step.inputs, *refit)]


def missing(steps: Iterable[Step], store: Store, seen: set[str]) -> Iterator[Step]:
    """Those of the steps and of their ancestors that must run, each after those that it reads.

    A step's winner is looked up only once the caller has had the step that chooses it.
    """
    for step in steps:
        if step.key not in seen and not store.has(step):
            seen.add(step.key)
            yield from missing((artifact.step for artifact in step.inputs), store, seen)
            if step.alternatives:
                yield from missing(parents_of(step, store), store, seen)
            yield step


@dataclass(frozen=True)
class Runner:
    """Runs steps one at a time in this process, to the same bytes as Snakemake's jobs."""

    store: Store = field(default_factory=MemoryStore)
    device_for: Callable[[Step], str] = lambda step: "cpu"

    def run(self, *steps: Step) -> None:
        if not (known := list(missing(steps, self.store, set()))):
            return
        total, done = sum(step.cost.seconds for step in known), 0.0
        with progress_bar("graphchorus", total) as advance:
            for step in missing(steps, self.store, set()):
                advance(done, step.title)
                with single_threaded():
                    run_step(step, self.store, self.device_for(step))
                done = step.cost.seconds

    def value(self, artifact: Artifact[Loaded]) -> Loaded:
        self.run(artifact.step)
        return self.store.load(artifact)
