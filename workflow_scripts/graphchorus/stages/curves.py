"""Gathering the training curves that an evaluation's methods recorded."""

from graphchorus.files import load_json
from graphchorus.stages.work import Work


def training_curves(work: Work) -> list[tuple[str, str, str, int, float]]:
    """Rows of the method, the view that it was fitted in, the curve, the epoch and the value."""
    return [
        (place.partition("/")[2], place.partition("/")[0], curve, epoch, value)
        for place, path in work.inputs_under("notes").items()
        for curve, values in load_json(path).get("curves", {}).items()
        for epoch, value in enumerate(values, 1)
    ]
