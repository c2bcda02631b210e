"""How far a long loop has come. A workflow job logs it; the library stays silent."""

import logging
from collections.abc import Iterable, Iterator, Sized
from time import monotonic
from typing import TypeVar

from graphchorus.common.units import duration

Item = TypeVar("Item")

LOG = logging.getLogger(__name__)
PAUSE = 5.0
"""Seconds before a loop's first line, and between its lines."""


def progress(iterable: Iterable[Item], what: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, and now and then log a line such as "epochs: 3 of 10, 2 min left"."""
    if total is None and isinstance(iterable, Sized):
        total = len(iterable)
    started = spoke = monotonic()
    for done, item in enumerate(iterable, start=1):
        yield item
        if (now := monotonic()) - spoke >= PAUSE:
            spoke = now
            if total and done <= total:
                left = duration((now - started) / done * (total - done))
                LOG.info("%s: %s of %s, %s left", what, f"{done:,}", f"{total:,}", left)
            else:
                LOG.info("%s: %s in %s", what, f"{done:,}", duration(now - started))
