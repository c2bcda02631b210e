"""Parameter grids: one variant in the config, and a cached variant for each of its points."""

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from graphchorus.common.errors import InputError, Limit
from graphchorus.common.user_code import is_reference
from graphchorus.methods.base import as_entry
from graphchorus.methods.discovery import NO_METHOD
from graphchorus.methods.grids import entry_name, grid_points, point_name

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


def with_names(methods: object, named: dict[str, dict[str, Any]], where: str) -> object:
    """An experiment's methods, where each that is given in place joins `named` and goes by name."""

    def name_of(given: object) -> object:
        entry = as_entry(given)
        if isinstance(entry, str) and is_reference(entry):
            entry = {"method": entry}
        if not isinstance(entry, str | int | float | dict):
            raise InputError(f"{where}: {reprlib.repr(given)} {NO_METHOD}")
        if not isinstance(entry, dict):
            return entry
        if not isinstance(entry.get("method"), str):
            raise InputError(f"{where}: name the method, as in {{method: node2vec, q: 4}}.")
        if (name := entry_name(entry)) != entry["method"] and named.setdefault(
            name, entry
        ) != entry:
            raise InputError(f"{where}: two different methods would both be called {name}.")
        return name

    if methods is None:
        return None
    return list(map(name_of, methods if isinstance(methods, list | tuple) else [methods]))
