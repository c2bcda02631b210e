"""Estimates of time and memory, in words."""


def duration(seconds: float) -> str:
    """A time, no more exactly than an estimate deserves.

    >>> [duration(seconds) for seconds in (0.2, 42, 200, 9000)]
    ['1 s', '42 s', '3 min', '2.5 h']
    """
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def gigabytes(megabytes: float) -> str:
    return f"{megabytes / 1000:,.1f} GB"
