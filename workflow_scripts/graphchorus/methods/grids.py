"""The points of a parameter grid, and names for them."""

import re
import reprlib
from collections.abc import Mapping
from math import prod
from random import Random
from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.common.settings import Settings
from graphchorus.common.user_code import class_name, is_reference

MOST_POINTS = 1000
MOST_COMBINATIONS = 10**15


def grid_points(grid: object, where: str, sample: int | None = None) -> list[dict[str, Any]]:
    """Every combination of the values, or a `sample` of them that is the same in every run."""
    axes = grid if isinstance(grid, dict) else {}
    if not axes or not all(isinstance(values, list) and values for values in axes.values()):
        raise InputError(
            f"{where}.grid: got {reprlib.repr(grid)}, but it should list values for each "
            "parameter, as in {cap: [0, 1, 2]}."
        )
    if (size := prod(map(len, axes.values()))) > MOST_COMBINATIONS:
        raise InputError(
            f"{where}.grid: its values combine in more ways than the limit of "
            f"{MOST_COMBINATIONS:,}. List fewer."
        )
    if (count := min(size, sample or size)) > MOST_POINTS:
        raise InputError(
            f"{where}.grid: {count:,} points are more than the limit of {MOST_POINTS:,}. "
            "List fewer values, or try a sample of them with `tune: 20`."
        )
    return [_point(axes, number) for number in sorted(Random(0).sample(range(size), count))]


def _point(axes: Mapping[str, list[Any]], number: int) -> dict[str, Any]:
    point = {}
    for key, values in reversed(list(axes.items())):
        number, place = divmod(number, len(values))
        point[key] = values[place]
    return {key: point[key] for key in axes}


def point_name(method: str, point: Mapping[str, Any]) -> str:
    """Such as `capped(cap=4)`."""
    settings = " ".join(f"{key}={value_label(value)}" for key, value in point.items())
    return f"{method}({settings})" if point else method


def entry_name(entry: str | Mapping[str, Any]) -> str:
    """A name for a member, also if it is given with settings."""
    settings = {"method": entry} if isinstance(entry, str) else dict(entry)
    method = str(settings.pop("method", ""))
    if settings.pop("grid", None):
        settings["grid"] = "tuned" if settings.pop("tune", False) else "swept"
    return point_name(class_name(method) if is_reference(method) else method, settings)


def value_label(value: object) -> str:
    """A grid's value as it can stand in a name: `gcn+gat` for a list."""
    if isinstance(value, type):
        return value.__name__
    if isinstance(value, Settings):
        value = [*filter(None, value.model_dump().values())]
    return "+".join(re.findall(r"[\w.+-]+", str(value)))
