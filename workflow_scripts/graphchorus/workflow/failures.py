"""Which steps failed, why, and what they rule out."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from graphchorus.common.errors import FULL_DISK
from graphchorus.steps.running import parents_of
from graphchorus.steps.step import Step
from graphchorus.steps.stores import Store
from graphchorus.workflow.job_log import FAILED, log_lines


class Failure(NamedTuple):
    step: Step
    log: Path

    @property
    def cause(self) -> str:
        """Its last words."""
        if said := [line for line in log_lines(self.log) if line.startswith(FAILED)]:
            return said[-1].removeprefix(FAILED)
        if disk_is_full():
            return FULL_DISK
        return "It ended without saying why: it may have been killed for lack of memory or time."

    def __str__(self) -> str:
        cause = self.cause.rstrip(".")
        return f"the step '{self.step.title}' failed ({cause}; the log is {self.log})"


class Failures:
    def __init__(self, failed: Mapping[str, Failure], store: Store) -> None:
        self._failed, self._store = failed, store
        self._known: dict[str, Failure | None] = {}

    def behind(self, *steps: Step) -> Failure | None:
        """A failure of one of these steps, or of one that they stand on."""
        return next(filter(None, map(self._behind, steps)), None)

    def _behind(self, step: Step) -> Failure | None:
        if step.key not in self._known:
            own = self._failed.get(step.key)
            self._known[step.key] = own or self.behind(*parents_of(step, self._store))
        return self._known[step.key]


def paragraphs(failures: Iterable[Failure]) -> Iterator[str]:
    """One for each, but one for all those of a method that failed alike."""
    alike = defaultdict(list)
    for failure in sorted(failures, key=lambda each: each.step.title):
        alike[failure.step.name, failure.cause].append(failure)
    for (_, why), (first, *others) in alike.items():
        more = f" (and {len(others)} more alike)" * bool(others)
        yield f"Error in {first.step.title}{more}\n  {why}\n  The log is {first.log}\n"


def disk_is_full() -> bool:
    return shutil.disk_usage(".").free < 100_000
