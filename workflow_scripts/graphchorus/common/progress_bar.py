"""A progress bar for the library's long calls, in a terminal and in Jupyter."""

import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any

from graphchorus.common.progress import LOG

DELAY, TICK = 1.0, 0.5
LAYOUT = "{desc} {percentage:3.0f}%|{bar:20}| {elapsed}{postfix}"


@contextmanager
def progress_bar(title: str, total: float) -> Iterator[Callable[[float, str], None]]:
    """Yields a function that takes the work just done, and what starts now."""
    if not (sys.stderr and sys.stderr.isatty()) and "ipykernel" not in sys.modules:
        yield lambda done, now: None
        return
    # Without ipywidgets, tqdm warns and draws in text.
    with warnings.catch_warnings(action="ignore"):
        from tqdm.auto import tqdm

    options = {"bar_format": LAYOUT, "delay": DELAY, "leave": False, "miniters": 0}
    with tqdm(desc=title, total=total, **options, **_size()) as bar:

        def advance(done: float, now: str) -> None:
            bar.set_postfix_str(now, refresh=False)
            bar.update(min(done, total - bar.n))

        def tick() -> None:
            # A long step may report nothing, and tqdm draws only when it is updated.
            while not finished.wait(TICK):
                bar.update(0)

        finished = Event()
        (clock := Thread(target=tick, daemon=True)).start()
        handler, level = _Loops(bar), LOG.level
        LOG.addHandler(handler)
        LOG.setLevel(logging.INFO)
        try:
            yield advance
        finally:
            finished.set()
            clock.join()
            LOG.removeHandler(handler)
            LOG.setLevel(level)


def _size() -> dict[str, Any]:
    """tqdm draws nothing on a terminal that reports no size, as one in a container may."""
    with suppress(OSError):
        if not all(os.get_terminal_size(sys.stderr.fileno())):
            return {"ncols": 79, "nrows": 23}
    return {"dynamic_ncols": True}


class _Loops(logging.Handler):
    """Shows how far a long step's inner loop has come."""

    def __init__(self, bar: Any) -> None:
        super().__init__()
        self.bar = bar

    def emit(self, record: logging.LogRecord) -> None:
        step = (self.bar.postfix or "").partition(" | ")[0]
        self.bar.set_postfix_str(f"{step} | {record.getMessage()}")
