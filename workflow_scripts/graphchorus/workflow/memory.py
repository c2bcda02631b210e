"""How much memory a local run may use, and which steps need more."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from graphchorus.common.units import gigabytes
from graphchorus.steps.step import Step

LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}
"""By controller, for the two versions of Linux's control groups."""


@cache
def machine_mb(root: Path = Path("/")) -> int:
    """This machine's memory, or the less that a container or an allocation allows."""
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([installed, *_group_limits(root)]) // 10**6


def _group_limits(root: Path) -> Iterator[int]:
    groups = root / "proc/self/cgroup"
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controller, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        for each in (group, *group.parents) if controller in LIMIT_FILES else ():
            limit = root / "sys/fs/cgroup" / controller / each / LIMIT_FILES[controller]
            # Without a limit, the file is absent or says "max".
            with suppress(OSError, ValueError):
                yield int(limit.read_text())


def shortage(steps: Iterable[Step], budget_mb: int) -> str | None:
    """Which of these steps cannot fit, and the remedy."""
    too_large = sorted((step for step in steps if step.cost.mem_mb > budget_mb), key=_memory)
    if not too_large:
        return None
    largest_of_each = {(step.stage, step.name): step for step in too_large}.values()
    needs = "".join(
        f"\n  {gigabytes(step.cost.mem_mb)} for {step.title}" for step in largest_of_each
    )
    return (
        f"This run may use {gigabytes(budget_mb)} of memory, and is expected to need{needs}\n"
        "List the experiment's `methods` without these and the ensembles that hold them, or use a "
        "larger machine or a cluster. To try all the same, add "
        f"`--resources mem_mb={too_large[-1].cost.requested_mb}`."
    )


def _memory(step: Step) -> float:
    return step.cost.mem_mb
