"""Times and horizons as people write them."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Any, TypeAlias

import numpy as np
from pydantic import BeforeValidator

from graphchorus.common.arrays import Floats
from graphchorus.common.errors import InputError
from graphchorus.graph.rows import Rows

DEFAULT_HORIZON, DAY = 0.1, 86_400
UNITS = {
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_SHORT = {"s": "second", "sec": "second", "min": "minute", "h": "hour", "d": "day", "w": "week"}
_SHORT |= {"mo": "month", "y": "year"}


def _as_horizon(given: Any) -> float | str:
    """A number, or a number and a unit's full name."""
    text = f"{given.total_seconds()} s" if isinstance(given, timedelta) else str(given).lower()
    found = re.fullmatch(r"\s*(\d*\.?\d+(?:e[+-]?\d\d?)?)\s*(%|s|[a-z]+?)?s?\s*", text)
    amount, unit = (float(found[1]), _SHORT.get(found[2], found[2])) if found else (0, None)
    if amount and unit in UNITS:
        return f"{amount} {unit}"
    if amount and (unit is None or (unit == "%" and amount < 100)):
        return amount / 100 if unit else amount
    raise ValueError(
        f"got {given!r}. Give a duration in s, min, h, d, w, mo or y, such as 30d; or a share of "
        "the rows so far, such as 0.1."
    )


Horizon: TypeAlias = Annotated[float | str, BeforeValidator(_as_horizon)]


def looking_ahead(rows: Rows, horizon: float | str | None) -> Rows:
    """The rows of a forecast. A number from 1 up is in the unit of the times."""
    if isinstance(horizon := horizon or DEFAULT_HORIZON, str):
        amount, unit = horizon.split()
        span = float(amount) * UNITS[unit] * (_per_second(rows) or 1)
        return replace(rows, horizon=span, by_duration=True)
    if horizon >= 1 and rows.dated:
        raise InputError(f"horizon: got {horizon:g}. The times are dates, so add a unit: 30d.")
    return replace(rows, horizon=horizon, by_duration=horizon >= 1)


def shown_times(rows: Rows, times: Floats) -> list[str]:
    """As dates in UTC, where the rows have dates or Unix times, and otherwise as numbers."""
    if not (ticks := _per_second(rows)):
        return [f"{time:.15g}" for time in times.tolist()]
    assert rows.times is not None
    dates = np.floor(times / ticks).astype("datetime64[s]")
    clocked = (rows.times % (DAY * ticks)).any() or (times % (DAY * ticks)).any()
    texts = np.datetime_as_string(dates, "s" if clocked else "D").tolist()
    return [text.replace("T", " ") for text in texts]


def shown_span(rows: Rows, span: float) -> str:
    if not (ticks := _per_second(rows)):
        return f"{span:,.12g} in the unit of the times"
    units = [
        u
        for u in ("minute", "hour", "day")
        if span / ticks >= 2 * UNITS[u] or span / ticks == UNITS[u]
    ]
    unit = units[-1] if units else "second"
    amount = round(float(span) / ticks / UNITS[unit], 1)
    return f"{amount:,g} {unit}{'s' * (amount != 1)}"


def on_scale_of(
    rows: Rows, times: Floats, dated: bool, what: str, between_numbers: bool = False
) -> Floats:
    """Other times, as the rows count theirs. Only dates and Unix times convert."""
    ours, theirs = _per_second(rows), _ticks(times, dated)
    if ours and theirs and (dated or rows.dated or between_numbers):
        return times if ours == theirs else times / theirs * ours
    if dated != rows.dated:
        assert rows.times is not None
        raise InputError(
            f"{what} are {'dates' if dated else 'plain numbers'}, unlike the graph's. Write them "
            f"as it does: its last is {shown_times(rows, rows.times.max(keepdims=True))[0]}."
        )
    return times


def _per_second(rows: Rows) -> int:
    assert rows.times is not None
    return _ticks(rows.times, rows.dated)


def _ticks(times: Floats, dated: bool) -> int:
    """In a second: 1 for dates. Numbers from 1973 to 2096 pass for Unix times, and others get 0."""
    usual = 1e9 if dated else np.median(times)
    return next((ticks for ticks in (1, 10**3, 10**6, 10**9) if 1e8 <= usual / ticks < 4e9), 0)
