"""Tuning, as an ensemble in which one trial gets all the weight."""

from collections.abc import Mapping, Sequence
from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.methods.base import ByRole, Classifier, Entry, LinkScorer, Method
from graphchorus.methods.ensembles.tuned_labels import TunedLabels
from graphchorus.methods.ensembles.tuned_links import TunedLinks
from graphchorus.methods.grids import grid_points, point_name


class TunedMember(InputError):
    def __init__(self, method: str, where: str) -> None:
        self.method = method
        super().__init__(
            f"{where}: {method} is tuned, so it has no one set of vectors to hand to another "
            "method. Give the tuned variant a name of its own."
        )


class Tuned(ByRole):
    """A method at the point of its grid that does best on validation data."""

    method: str
    trials: dict[str, dict[str, Any]]

    @classmethod
    def of(cls, name: str, values: Mapping[str, Any], where: str) -> "Tuned":
        """`values` hold a `grid`, and `tune`: true for all its points, or how many to try."""
        fixed = dict(values)
        tune, grid = fixed.pop("tune"), fixed.pop("grid", None)
        if not isinstance(tune, int) or tune < 1 or grid is None:
            raise InputError(
                f"{where}.tune: give the values to try as a grid, as in "
                "{grid: {q: [0.5, 1, 2]}, tune: true}. A number in place of true tries a sample."
            )
        points = grid_points(grid, where, None if tune is True else tune)
        untuned = {"method": name, **fixed, "tune": False}
        trials = {point_name(name, point): untuned | point for point in points}
        return cls(method=name, trials=trials)

    def parts(self, defaults: Sequence[Entry]) -> dict[str, Entry]:
        return dict(self.trials)

    def method_for(self, role: type[Method]) -> Method | None:
        if role is LinkScorer:
            return TunedLinks()
        return TunedLabels() if issubclass(role, Classifier) else None
