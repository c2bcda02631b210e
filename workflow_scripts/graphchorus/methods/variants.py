"""Parameter grids: one variant in the config, and a cached variant for each of its points."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from graphchorus.common.errors import Limit
from graphchorus.methods.grids import grid_points, point_name

MOST_VARIANTS = 5000


@dataclass(frozen=True)
class Variants:
    """A study's `methods`, with every grid expanded that is not tuned over."""

    settings: dict[str, dict[str, Any]]
    points: dict[str, dict[str, dict[str, Any]]]
    """For each variant with a grid, the name and the parameters of each of its points."""

    @classmethod
    def expand(cls, methods: Mapping[str, Mapping[str, Any]]) -> "Variants":
        settings, points = {}, {}
        limit = Limit(MOST_VARIANTS, "variants and points of grids", "List fewer.")
        limit.add(len(methods), "methods")
        for name, values in methods.items():
            settings[name] = dict(values)
            if "grid" in values and values.get("tune", False) is False:
                grid = grid_points(settings[name].pop("grid"), f"methods.{name}")
                limit.add(len(grid), f"methods.{name}.grid")
                points[name] = {point_name(name, point): point for point in grid}
                settings |= {at: {"method": name, **point} for at, point in points[name].items()}
        return cls(settings, points)

    def spelt_out(self, names: Iterable[str]) -> list[str]:
        """The names, each with a grid replaced by its points."""
        return [point for name in names for point in self.points.get(name, [name])]
