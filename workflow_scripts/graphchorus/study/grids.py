"""Parameter grids: one variant in the config, and a cached variant for each of its points."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from graphchorus.errors import InputError


@dataclass(frozen=True)
class Variants:
    """A study's `methods`, with every grid expanded."""

    settings: dict[str, dict[str, Any]]
    points: dict[str, dict[str, dict[str, Any]]]
    """For each variant with a grid, the name and the parameters of each of its points."""

    @classmethod
    def expand(cls, methods: Mapping[str, Mapping[str, Any]]) -> "Variants":
        settings, points = {}, {}
        for name, values in methods.items():
            settings[name] = {key: value for key, value in values.items() if key != "grid"}
            if "grid" in values:
                points[name] = _points(name, values["grid"])
                settings |= {at: {"method": name, **point} for at, point in points[name].items()}
        return cls(settings, points)

    def spelt_out(self, names: Iterable[str]) -> list[str]:
        """The names, each with a grid replaced by its points."""
        return [point for name in names for point in self.points.get(name, [name])]


def value_label(value: object) -> str:
    """A grid's value as it can stand in a name: `gcn+gat` for a list."""
    return "+".join(re.findall(r"[\w.+-]+", str(value)))


def _points(name: str, grid: object) -> dict[str, dict[str, Any]]:
    axes = grid if isinstance(grid, dict) else {}
    if not axes or not all(isinstance(values, list) and values for values in axes.values()):
        raise InputError(
            f"methods.{name}.grid: got {grid!r}, but it should list values for each parameter, "
            "as in {cap: [0, 1, 2]}."
        )
    points = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    return {
        f"{name}({' '.join(f'{key}={value_label(value)}' for key, value in point.items())})": point
        for point in points
    }
